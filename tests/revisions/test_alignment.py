import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from revlsp.prose.formats import parse
from revlsp.revisions.alignment import Link, align, find_moves

BREAD = "Bread rises faster in a warm kitchen."
FERRY = "The ferry leaves the harbour at dawn."
GEESE = "Wild geese cross the valley every autumn."
LAMPS = "Oil lamps lit the corridor until midnight."
MAPS = "Old maps show a bridge below the mill."
PIANO = "Nobody has tuned that piano for years."
FILLER = [f"Shelf {number} holds the letters of that year." for number in range(30)]


def sentences(text):
    """Parse Markdown, or a list of paragraphs."""
    return parse(text if isinstance(text, str) else "\n\n".join(text), "a.md").sentences


def spell(links, old, new):
    """Write links as `old -> new`, or `old => new` if moved, with `|` between sentences."""

    def side(version, indices):
        return " | ".join(version[index].wording.text for index in indices)

    return [
        f"{side(old, link.old)} {'=>' if link.moved else '->'} {side(new, link.new)}".strip()
        for link in links
    ]


def changes(old, new):
    old, new = sentences(old), sentences(new)
    return spell(align(old, new).links, old, new)


def moves(old, new):
    old, new = sentences(old), sentences(new)
    return spell(find_moves(old, new), old, new)


def table(*rows):
    return "\n".join(f"| {' | '.join(row.split())} |" for row in ("Name A B", "- - -", *rows))


def test_wrapping_quotes_and_emphasis_change_nothing():
    assert changes('She said "go" and\nleft *early*.', "She said “go”\r\nand left early.") == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (FERRY, "The ferry leaves the harbour at noon."),
        (FERRY, "At dawn, ferries leave from the harbour."),
        ("Doors open.", "Windows close."),
        ("Dogs bark.", "Dogs bark whenever a stranger walks past their gate after dark."),
        ("渡轮在黎明时离开港口。", "渡轮不会在中午离开港口。"),
    ],
)
def test_a_sentence_changed_in_place_is_an_edit(old, new):
    assert changes([BREAD, old, GEESE], [BREAD, new, GEESE]) == [f"{old} -> {new}"]
    assert changes([old], [new]) == [f"{old} -> {new}"]


def test_an_unrelated_sentence_in_the_same_place_is_no_edit():
    assert changes([BREAD, FERRY, GEESE], [BREAD, PIANO, GEESE]) == [f"{FERRY} ->", f"-> {PIANO}"]


def test_an_edit_is_found_among_additions():
    edited = "The ferry never leaves the harbour."
    assert changes([FERRY], [BREAD, edited, GEESE]) == [
        f"-> {BREAD}",
        f"{FERRY} -> {edited}",
        f"-> {GEESE}",
    ]


def test_a_heading_is_replaced_by_a_heading():
    assert changes(["# Travel", FERRY], ["# Getting there", "Travel light.", FERRY]) == [
        "Travel -> Getting there",
        "-> Travel light.",
    ]


def test_an_empty_side_says_where_the_sentence_stood():
    links = align(sentences([BREAD, FERRY, GEESE]), sentences([BREAD, GEESE, PIANO])).links
    assert links == [Link(range(1, 2), range(1, 1)), Link(range(3, 3), range(2, 3))]


def test_a_split_or_merge_is_one_link():
    whole = "The ferry leaves at dawn, and its crew returns before the evening tide."
    parts = ["The ferry leaves at dawn.", "Its crew returns before the tide."]
    assert changes(whole, " ".join([*parts, PIANO])) == [
        f"{whole} -> {' | '.join(parts)}",
        f"-> {PIANO}",
    ]
    assert changes(" ".join(parts), whole) == [f"{' | '.join(parts)} -> {whole}"]


def test_a_chinese_split_is_one_link():
    assert changes(
        "渡轮在黎明时离开港口，船员傍晚之前就会回来。", "渡轮在黎明时离开港口。船员们傍晚回来。"
    ) == [
        "渡轮在黎明时离开港口，船员傍晚之前就会回来。 -> 渡轮在黎明时离开港口。 | 船员们傍晚回来。"
    ]


def test_the_same_words_cut_elsewhere_are_one_link():
    old, new = "We left; it rained. We hid; it stopped.", "We left. It rained; we hid. It stopped."
    assert changes(old, new) == [
        "We left; it rained. | We hid; it stopped. -> We left. | It rained; we hid. | It stopped."
    ]


def test_the_smaller_passage_is_the_one_that_moved():
    assert changes([BREAD, FERRY, GEESE, LAMPS], [FERRY, GEESE, LAMPS, BREAD]) == [
        f"{BREAD} => {BREAD}"
    ]


def test_edited_sentences_stay_in_place_when_an_unchanged_one_moves_past_them():
    old = [FERRY, GEESE, LAMPS]
    new = [text.replace(".", " too.") for text in old]
    assert changes([BREAD, *old], [*new, BREAD]) == [
        *(f"{before} -> {after}" for before, after in zip(old, new, strict=True)),
        f"{BREAD} => {BREAD}",
    ]


def test_edits_inside_moved_text_are_found():
    old = f"{BREAD} Doors open. {FERRY} {MAPS}"
    new = f"{BREAD} Windows close. {FERRY} {MAPS.replace('a bridge', 'no bridge')}"
    assert changes([old, *FILLER], [*FILLER, new]) == [
        f"{BREAD} => {BREAD}",
        "Doors open. => Windows close.",
        f"{FERRY} => {FERRY}",
        f"{MAPS} => Old maps show no bridge below the mill.",
    ]


def test_a_sentence_deleted_from_a_moved_paragraph_stood_in_that_paragraph():
    old = sentences([f"{BREAD} {PIANO} {FERRY}", *FILLER])
    new = sentences([*FILLER, f"{BREAD} {FERRY}"])
    assert Link(range(1, 2), range(31, 31)) in align(old, new).links


def test_a_short_sentence_far_away_is_no_move():
    assert changes(["See below.", *FILLER], [*FILLER, "See below."]) == [
        "See below. ->",
        "-> See below.",
    ]


def test_one_of_many_look_alikes_moves_only_if_what_sets_it_apart_moves_too():
    rest = FILLER[:5] + FILLER[6:]
    other, same = FILLER[5].replace("5", "77"), FILLER[5].replace("letters", "bills")
    assert changes(FILLER, [*rest, other]) == [f"{FILLER[5]} ->", f"-> {other}"]
    assert changes(FILLER, [*rest, same]) == [f"{FILLER[5]} => {same}"]


def test_a_short_heading_moves_with_its_section():
    assert changes(["# Travel", FERRY, *FILLER], [*FILLER, "# Travel", FERRY]) == [
        "Travel => Travel",
        f"{FERRY} => {FERRY}",
    ]


def test_the_heading_after_a_moved_section_does_not_move_with_it():
    assert changes([FERRY, "# Birds", *FILLER], [*FILLER, FERRY, "# Music"]) == [
        "Birds ->",
        f"{FERRY} => {FERRY}",
        "-> Music",
    ]


def test_sorting_a_list_moves_its_items():
    assert changes("- plums\n- apples\n- pears", "- apples\n- pears\n- plums") == ["plums => plums"]


def test_swapped_answers_are_edits():
    old = ["Is the ferry running?", "Yes.", "Is the bridge open?", "No."]
    new = ["Is the ferry running?", "No.", "Is the bridge open?", "Yes."]
    assert changes(old, new) == ["Yes. -> No.", "No. -> Yes."]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (["oak 1 2", "elm 3 4"], ["oak 1 9", "elm 3 4"], ["2 -> 9"]),
        (["oak yes no"], ["oak no yes"], ["yes -> no", "no -> yes"]),
        (["oak yes 1", "elm no 2"], ["oak no 1", "elm yes 2"], ["yes -> no", "no -> yes"]),
        (["oak yes yes"], ["elm yes no", "oak yes yes"], ["-> elm", "-> yes", "-> no"]),
    ],
)
def test_cells_pair_by_position(old, new, expected):
    assert changes(table(*old), table(*new)) == expected


@pytest.mark.parametrize("count", [6, 40, 2500])
def test_duplicates_pair_by_position(count):
    edited = range(1, count, 3)
    new = ["Windows close." if index in edited else "Doors open." for index in range(count)]
    alignment = align(sentences(["Doors open."] * count), sentences(new))
    assert alignment.links == [Link(range(at, at + 1), range(at, at + 1)) for at in edited]


def test_look_alikes_keep_their_partners_when_all_are_edited_and_shifted():
    old = [f"Sample {number} was stored in the cold room." for number in range(100, 300)]
    new = [text.replace("cold", "dark") for text in old[50:]]
    links = align(sentences(old), sentences(new)).links
    assert [(link.old.start, link.new.start) for link in links if link.new] == [
        (index + 50, index) for index in range(150)
    ]


def test_moves_between_files_are_found_in_any_order():
    edited = "The ferry never leaves the harbour at dawn."
    assert moves([BREAD, FERRY, GEESE], [GEESE, PIANO, edited]) == [
        f"{GEESE} => {GEESE}",
        f"{FERRY} => {edited}",
    ]


def test_between_files_a_short_sentence_moves_only_with_its_neighbour():
    assert moves(["See below.", BREAD], ["See below.", PIANO]) == []
    assert moves(["See below.", BREAD], ["See below.", BREAD]) == [
        "See below. => See below.",
        f"{BREAD} => {BREAD}",
    ]


def test_between_files_a_split_inside_moved_text_is_one_link():
    whole = "The ferry leaves at dawn, and its crew returns before the tide."
    parts = ["The ferry leaves at dawn.", "Its crew returns before the tide."]
    assert moves([BREAD, whole], [BREAD, *parts])[1:] == [f"{whole} => {' | '.join(parts)}"]


def test_between_files_a_loose_likeness_is_no_move():
    assert moves([FERRY], ["The ferry was painted in the harbour last winter."]) == []


VERSIONS = st.lists(
    st.sampled_from(
        [
            *(BREAD, FERRY, GEESE, LAMPS, "Yes.", "No.", "# Travel", "- plums", "…"),
            *("The ferry leaves.", "The harbour at dawn.", "Bread rises in a kitchen."),
            "Wild geese cross the valley, and oil lamps lit the corridor.",
            table("oak yes no"),
            table("elm no no", "oak yes yes"),
        ]
    ),
    max_size=30,
)


@settings(deadline=None, max_examples=200)
@given(VERSIONS, VERSIONS)
def test_each_sentence_is_accounted_for_once_and_in_order(old, new):
    old, new = sentences(old), sentences(new)
    alignment = align(old, new)
    kept = [Link(range(i, i + 1), range(j, j + 1)) for i, j in alignment.kept]
    everything = kept + alignment.links
    assert sorted(i for link in everything for i in link.old) == list(range(len(old)))
    assert sorted(j for link in everything for j in link.new) == list(range(len(new)))
    assert all(old[i].wording.key == new[j].wording.key for i, j in alignment.kept)
    assert all(link.old.stop <= len(old) and link.new.stop <= len(new) for link in everything)
    starts = [link.new.start for link in alignment.links]
    assert starts == sorted(starts)
    in_place = sorted(
        (link.old.start, link.new.start)
        for link in everything
        if link.old and link.new and not link.moved
    )
    assert in_place == sorted(in_place, key=lambda place: place[1])
