from base64 import b64encode
from hashlib import sha256
from html.parser import HTMLParser

from revlsp.reports import html
from revlsp.reports.layout import lay_out
from revlsp.revisions.revision import Complaint, Report, Skipped

HOSTILE = "\"'></script><img src=x onerror=alert(1)>{{7*7}}"
MARKS = {"same": "{}", "removed": "[-{}-]", "added": "[+{}+]"}


class Page(HTMLParser):
    def __init__(self, report):
        super().__init__()
        self.elements, self.text, self.inline = [], "", []
        self.feed(html.render(report))

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.cdata_elem in ("script", "style"):
            self.inline.append(data)
        else:
            self.text += data

    def all(self, tag):
        return [attributes for name, attributes in self.elements if name == tag]


def reading(report):
    """Each paragraph as a line, and each fold as the number of its paragraphs."""
    lines = []
    for stretch in lay_out(report.files[0]):
        if stretch.is_folded:
            lines.append(len(stretch.paragraphs))
            continue
        for paragraph in stretch.paragraphs:
            spans = (
                "".join(MARKS[kind].format(text) for kind, text in span.pieces)
                for span in paragraph.spans
            )
            lines.append(" ".join(spans))
    return lines


def test_deleted_text_stands_where_it_stood(report_of):
    old = (
        "Cats purr. Owls hunt mice.\n\nRivers run.\n\nAll of this goes.\n\nSnow is white.\n\n"
        "Bees make honey. Trains are late.\n"
    )
    new = "Cats purr.\n\nRivers run.\n\nSnow is white.\n\nTrains are late.\n"
    assert reading(report_of(old, new, "macro", "macro", "macro")) == [
        "Cats purr. [-Owls hunt mice.-]",
        "Rivers run.",
        "[-All of this goes.-]",
        "Snow is white.",
        "[-Bees make honey.-] Trains are late.",
    ]


def test_a_passage_keeps_its_paragraphs_and_has_one_note(report_of):
    report = report_of("Cats purr.\n", "Cats purr.\n\n# Birds\n\nOwls hunt. Larks sing.\n", "macro")
    assert reading(report) == ["Cats purr.", "[+Birds+]", "[+Owls hunt.+] [+Larks sing.+]"]
    assert len(Page(report).all("aside")) == 1


def test_a_change_that_only_the_markup_shows_is_shown_in_the_markup(report_of):
    [line] = reading(
        report_of("See [the harbour map](old).", "See [our harbour map](new).", "micro")
    )
    assert "[-old-][+new+]" in line


def test_distant_paragraphs_are_folded_but_the_heading_is_not(report_of):
    filler = "".join(f"Line {n}{' runs on' * 12}.\n\n" for n in range(5))
    old = f"# Bridges\n\n{filler}It is safe.\n\n{filler}"
    report = report_of(old, old.replace("safe", "unsafe"), "macro")
    heading, above, before, edit, after, below = reading(report)
    assert (heading, edit) == ("Bridges", "It is [-safe-][+unsafe+].")
    assert (above, before[:6], after[:6], below) == (4, "Line 4", "Line 0", 4)


def test_the_filters_offer_each_type_and_author_and_start_on_changes_of_meaning(report_of):
    old, new = "It is safe.\n\nThe colour fades.", "It is not safe.\n\nThe color fades."
    page = Page(report_of(old, new, "macro", "formal", authors=["Ana", "Ben"]))
    boxes = {box["value"]: "checked" in box for box in page.all("input")}
    assert boxes == {"macro": True, "formal": False}
    assert [option["value"] for option in page.all("option")] == ["", "Ana", "Ben"]


def test_every_text_stays_text(report_of):
    def page(text):
        old, new = f"Say {text} once", f"Say {text} twice"
        report = report_of(old, new, "macro", path=f"{text}.txt", authors=[text], reason=text)
        report.skipped.append(Skipped(text, text))
        report.misdescribed.append(Complaint(text, 1, text))
        report.notes.append(f"{text}\u202e")
        return Page(report)

    hostile, tame = page(HOSTILE), page("tame")
    assert [(tag, [*values]) for tag, values in hostile.elements] == [
        (tag, [*values]) for tag, values in tame.elements
    ]
    assert hostile.text == tame.text.replace("tame", HOSTILE)
    assert "\u202e" not in hostile.text


def test_the_page_loads_nothing_and_allows_only_its_own_style_and_script():
    page = Page(Report())
    [policy] = [meta["content"] for meta in page.all("meta") if "http-equiv" in meta]
    style, script = (b64encode(sha256(text.encode()).digest()).decode() for text in page.inline)
    assert policy == f"default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'"
