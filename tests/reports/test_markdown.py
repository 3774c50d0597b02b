import html
import re

import pyromark

from revlsp.reports import markdown
from revlsp.revisions.revision import Report, Skipped

HOSTILE = r"</details><img src=x> ![a](//e.org) [b](c) `d` *e* ~~f~~ $g$ | \ &amp; @all #12 :+1:"


def as_html(report):
    options = pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_MATH
    return pyromark.html(markdown.render(report), options=options)


def test_macro_revisions_are_in_view_and_the_rest_is_folded(report_of):
    old, new = "We met in town.\n\nIt is safe.\n", "We met in Rome town.\n\nIt is unsafe.\n"
    in_view, micro, baselines = markdown.render(report_of(old, new, "micro", "macro")).split(
        "<details>"
    )
    assert "2 changes of meaning." in in_view
    assert (
        "- <b>paper.md:3</b> changed (Ana, 3f2a1b9)<br>It is <del>safe</del><ins>unsafe</ins>."
        in in_view
    )
    assert "Rome" in micro
    assert "since Ana's commit aaaaaaa" in baselines


def test_what_was_skipped_is_never_called_clean():
    summary = markdown.render(Report(skipped=[Skipped("big.md", "too large")]))
    assert "Not everything could be checked" in summary
    assert "- <b>big.md</b> too large" in summary


def test_every_text_stays_text(report_of):
    old, new = f"Say {HOSTILE} once", f"Say {HOSTILE} twice"
    report = report_of(old, new, "macro", path="a_b*.txt", authors=[HOSTILE], reason=HOSTILE)
    report.skipped.append(Skipped(HOSTILE, f"\n\n# {HOSTILE}"))
    report.notes.append(HOSTILE)
    page = as_html(report)
    ours = {"h2", "h3", "p", "strong", "ul", "li", "b", "br", "ins", "del", "details", "summary"}
    assert set(re.findall(r"<(\w+)", page)) == ours
    assert page.count("<del>") == page.count("</details>") == 1
    text = html.unescape(page)
    assert text.replace("\u2060", "").count(HOSTILE) == 7
    assert not any(link in text for link in ("@all", "#12", ":+1:"))


def test_a_huge_report_fits_in_a_comment_and_says_what_it_left_out(report_of):
    report = report_of("It is safe.", "It is not safe.", "macro")
    report.files *= 2000
    summary = markdown.render(report)
    assert len(summary) < 65_536
    assert f"and {2000 - summary.count('<ins>')} more." in summary
