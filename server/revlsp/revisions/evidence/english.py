"""What the checks know about English words."""

import re
from functools import lru_cache

from revlsp.prose.characters import word_set


def expand(key: str) -> tuple[str, ...]:
    """The words that a contraction stands for; nothing for any other word."""
    if key in _IRREGULAR_CONTRACTIONS:
        return _IRREGULAR_CONTRACTIONS[key]
    if key.endswith("n't"):
        return key[:-3], "not"
    head, _, tail = key.partition("'")
    if head in FUNCTION_WORDS and tail in _CONTRACTED:
        return head, _CONTRACTED[tail]
    return ()


@lru_cache(maxsize=8192)
def stem(key: str) -> str:
    """Equal for the regular inflections of a word."""
    if key in FUNCTION_WORDS:
        return key
    root = re.sub(r"(?<=\w\w)(?:ies|ied)$", "y", key)
    root = re.sub(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$", "", root)
    root = re.sub(r"(?<=\w\w)([bgmnpt])\1$", r"\1", root)
    return key if root in FUNCTION_WORDS else root


def negates(word: str, other: str) -> bool:
    """Whether `word` is `other` with a negating prefix or suffix."""
    if word.endswith("less") and word[:-4] + "ful" == other:
        return True
    prefix = word.removesuffix(other)
    if prefix == word or len(other) < 3 or other in FUNCTION_WORDS or word in _NOT_NEGATED:
        return False
    return prefix in ("un", "non", "dis") or (prefix in _LATIN_PREFIXES and len(other) > 4)


def _groups(text: str) -> tuple[frozenset[str], ...]:
    return tuple(word_set(group) for group in text.split(","))


_IRREGULAR_CONTRACTIONS = {
    "can't": ("can", "not"),
    "cannot": ("can", "not"),
    "won't": ("will", "not"),
    "shan't": ("shall", "not"),
    "let's": ("let", "us"),
}
_CONTRACTED = {"s": "is", "re": "are", "m": "am", "ve": "have", "ll": "will", "d": "would"}
_LATIN_PREFIXES = word_set("in im il ir a ab de anti")
_NOT_NEGATED = word_set(
    "inflammable invaluable insight inbuilt inborn inbound inside inline inward import implant "
    "imprint around aright arise awaken aboard across depart denote denoted denotes delimit design"
)

PHRASES = {f"{verb} to": "have-to" for verb in ("have", "has", "need", "needs")} | {
    "up to": "up-to"
}
"""Two words that the scales take as one."""
TELLTALES = word_set("the and that this with you your which are from should must not it there")
"""Common in English, and in hardly any other language."""
ARTICLES = word_set("a an the")
NEGATIONS = word_set("not no never none neither nothing nobody nowhere without non")
WEAK_NEGATIONS = word_set(
    "only unless until except few little rarely seldom hardly lack lacks fail fails failed avoid "
    "free least most instead rather"
)
"""These can take over from a negation: `cannot unless` is `can only if`."""
COORDINATORS = word_set("and or nor but while whereas versus vs with plus as equals")
FUNCTION_WORDS = ARTICLES | word_set(
    "i we you he she it they me us him her them my our your his its their this that these those "
    "there here who whom whose which what where when how why am is are was were be been being "
    "do does did has have had having can could may might must shall should will would not no any "
    "and or nor but so yet as if than then also of in on at by for with to from into onto upon "
    "about through via within among between such both each however therefore thus hence moreover "
    "furthermore additionally because since while whereas although though eg ie etc"
)
NUMBERED_PARTS = word_set(
    "figure fig table tab section sec § chapter listing equation eq eqn theorem lemma corollary "
    "definition proposition exercise appendix footnote clause paragraph algorithm ref"
)

AGREEING = _groups("is are am, was were, has have, does do, this these, that those, who whom")
CONFUSED = _groups(
    "its itis, your youare, their there theyare, whose whois, then than, to too, form from, "
    "affect effect, affects effects, affected effected, loose lose, looses loses, choose chose, "
    "lead led, weather whether, where were, principle principal, complement compliment, "
    "complementary complimentary, discrete discreet, stationary stationery, advice advise, "
    "device devise, insure ensure, accept except, precede proceed, quite quiet, "
    "though through thorough, trail trial, manger manager, pubic public, later latter, "
    "passed past, piece peace, sight site cite, brake break, bare bear, hear here, whole hole, "
    "week weak, roll role, plain plane, right write, you your, of off, that which, "
    "toward towards, among amongst, while whilst, learned learnt, gray grey, program programme"
)
"""Real words that are typed for each other, with spaces left out."""

LIMITERS = _groups(
    "only merely solely exclusively purely strictly alone just,"
    "almost nearly approximately roughly virtually about around,"
    "partly partially mostly largely mainly primarily chiefly predominantly somewhat,"
    "barely hardly scarcely slightly marginally weakly rarely seldom,"
    "usually typically generally normally often sometimes occasionally frequently commonly,"
    "always, temporarily initially provisionally, optionally, locally,"
    "may might possibly probably perhaps likely potentially presumably allegedly "
    "reportedly arguably could can,"
    "seem seems seemed appear appears appeared tend tends seemingly apparently,"
    "plan plans intend intends hope hopes aim aims try tries attempt attempts seek seeks want,"
    "unless except excluding"
)
"""Words that narrow a claim, grouped with those that can stand in for them."""
LOOSE_LIMITERS = word_set(
    "just about around can could appear appeared aim aims attempt attempts seek seeks want"
)
"""Too often filler, or something else, to count by themselves."""

DEGREES = tuple(
    map(
        _groups,
        (
            "all every each any, most, many numerous, some several, few",
            "all every each both, one either",
            "always, usually typically generally normally often frequently, sometimes occasionally",
            "prove confirm establish demonstrate show, suggest hint",
            "prove confirm establish, indicate imply support",
            "associated correlated linked, cause",
            "know, believe suspect assume",
            "certainly definitely, probably likely, possibly perhaps",
            "completely fully entirely totally, mostly largely, partly partially",
            "exactly precisely, approximately roughly about nearly almost",
            "will, can could might",
            "and &, or",
            "if when, unless",
        ),
    )
)
"""Scales on which a step changes how much is claimed."""

OPPOSITES = tuple(
    map(
        _groups,
        """
        must shall required mandatory compulsory obliged have-to, should ought recommended \
            encouraged advised advisable, may optional permitted allowed, forbidden prohibited
        must shall have-to, can could might
        should, can
        will, may
        require, recommend encourage, discourage
        allow permit, forbid prohibit prevent block deny
        accept approve grant, reject refuse deny decline revoke
        necessary, sufficient
        always usually often, never rarely seldom
        least minimum min, most maximum max up-to
        more greater higher larger bigger, less fewer lower smaller
        highest largest biggest greatest, lowest smallest
        above over exceed, below under
        high, low
        large big, small
        long longer longest, short shorter shortest
        fast faster fastest quickly, slow slower slowest slowly
        good better best, bad worse worst
        strong stronger strongly, weak weaker weakly
        easy easier simple, hard harder difficult
        cheap cheaper, expensive
        early earlier earliest, late later latest
        older oldest, newer newest younger youngest
        before precede, after follow
        first, last
        previous, next
        increase raise rise rose grow grew, decrease reduce lower fall fell drop shrink
        maximize maximise, minimize minimise
        improve, worsen degrade
        enable activate, disable deactivate
        include, exclude
        inclusive, exclusive
        add, remove delete subtract
        keep kept retain, discard delete
        start begin, stop end
        open, close
        succeed success pass, fail failure
        win won gain profit, lose lost loss
        buy buyer bought, sell seller sold
        import, export
        input, output
        upload, download
        encrypt, decrypt
        encode, decode
        internal inside inner, external outside outer
        explicit explicitly, implicit implicitly
        public, private
        local, global remote
        static, dynamic
        manual manually, automatic automatically
        temporary temporarily, permanent permanently
        true, false
        positive positively, negative negatively
        present presence, absent absence
        same identical similar, different
        common frequent, rare
        majority, minority
        ascending, descending
        left, right
        upper top, lower bottom
        horizontal, vertical
        north northern, south southern, east eastern, west western
        hourly, daily, weekly, monthly, quarterly, yearly annually annual
        monday, tuesday, wednesday, thursday, friday, saturday, sunday
        < ≤ <=, > ≥ >=, =, ≠ !=
        """.strip().splitlines(),
    )
)
"""Scales on which a step changes an obligation, or turns a claim into another."""
