"""What every parse must satisfy, and short ways to look at one."""

from revlsp.prose.formats import parse
from revlsp.settings import Settings


def checked(source, extension, **settings):
    document = parse(source, f"paper.{extension}", Settings(**settings))
    starts = [sentence.start for sentence in document.sentences]
    assert starts == sorted(starts)
    for sentence in document.sentences:
        wording = sentence.wording
        assert 0 <= sentence.start <= sentence.end <= len(source)
        assert source[sentence.start : sentence.end] == wording.source
        assert wording.key == " ".join(token.text for token in wording.tokens)
        assert "\n" not in wording.text
        for token in wording.tokens:
            assert 0 <= token.start <= token.end <= len(wording.source)
    return document


def texts(source, extension, **settings):
    return [s.wording.text for s in checked(source, extension, **settings).sentences]


def keys(source, extension, **settings):
    return [s.wording.key for s in checked(source, extension, **settings).sentences]


def changed(old, new, extension, **settings):
    """The sentences of `new` that `old` does not have."""
    before = keys(old, extension, **settings)
    after = checked(new, extension, **settings).sentences
    return [sentence for sentence in after if sentence.wording.key not in before]
