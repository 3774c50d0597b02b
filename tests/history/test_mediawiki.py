import bz2
import gzip
import tracemalloc
from datetime import UTC, datetime
from xml.sax.saxutils import escape

import pytest

from revlsp.errors import RevlspError
from revlsp.history.mediawiki import mine_export

ARTICLE = """{{Infobox ship|name=Petrel}}
[[File:Petrel.jpg|thumb|At the quay]]
The '''Petrel''' is a [[ferry|car ferry]].

== Service ==
It leaves the [[harbour]] at dawn.
* Cars pay $5 and vans $9.
"""
LATE = ARTICLE.replace("dawn", "noon")
DELAY = ("It leaves the harbour at dawn.", "It leaves the harbour at noon.")


def revision(text, user="<username>Ana</username>", comment=""):
    body = '<text deleted="deleted"/>' if text is None else f"<text>{escape(text)}</text>"
    return (
        "<revision><id>7</id><timestamp>2020-05-04T03:02:01Z</timestamp>"
        f"<contributor>{user}</contributor><comment>{comment}</comment>{body}</revision>"
    )


def page(*revisions, title="Petrel", namespace=0):
    return f"<page><title>{title}</title><ns>{namespace}</ns>{''.join(revisions)}</page>"


def export(*pages):
    namespace = "http://www.mediawiki.org/xml/export-0.11/"
    return f'<mediawiki xmlns="{namespace}"><siteinfo/>{"".join(pages)}</mediawiki>'.encode()


@pytest.fixture
def mine(tmp_path):
    def run(content, name="wiki.xml"):
        (tmp_path / name).write_bytes(content)
        return list(mine_export(tmp_path / name))

    return run


@pytest.mark.parametrize(
    ("name", "pack"), [("a.xml", bytes), ("a.xml.gz", gzip.compress), ("a.xml.bz2", bz2.compress)]
)
def test_an_edit_comes_with_its_author_comment_and_time(mine, name, pack):
    second = revision(LATE, "<ip>192.0.2.1</ip>", "/* Service */ new timetable")
    [edit] = mine(pack(export(page(revision(ARTICLE), second))), name)
    assert (edit.before, edit.after) == DELAY
    assert (edit.author, edit.comment, edit.bot) == ("192.0.2.1", "new timetable", False)
    assert (edit.path, edit.section, edit.commit) == ("Petrel", "Service", "7")
    assert edit.time == datetime(2020, 5, 4, 3, 2, 1, tzinfo=UTC)


def test_words_and_references_count_but_markup_does_not(mine):
    relinked = ARTICLE.replace("'''", "").replace("[[harbour]]", "harbour").replace("quay", "pier")
    cited = relinked.replace("$9.", "$8.<ref>{{cite web|title=Fares}}</ref>")
    last = revision(cited, "<username>CiteBot</username>")
    [edit] = mine(export(page(revision(ARTICLE), revision(relinked), last)))
    assert edit.before == "Cars pay $5 and vans $9."
    assert "citation" in [token.kind for token in edit.new[0].wording.tokens]
    assert edit.bot


def test_an_edit_that_is_undone_at_once_is_left_out_with_its_revert(mine):
    texts = (ARTICLE, ARTICLE.replace("dawn", "lol"), ARTICLE, LATE)
    assert [(one.before, one.after) for one in mine(export(page(*map(revision, texts))))] == [DELAY]


def test_nothing_is_compared_across_pages_or_hidden_text_or_on_talk_pages(mine):
    hidden = page(revision(ARTICLE), revision(None), revision(LATE))
    talk = page(revision(ARTICLE), revision(LATE), title="Talk:Petrel", namespace=1)
    assert mine(export(hidden, page(revision(ARTICLE), title="Tern"), talk)) == []


@pytest.mark.parametrize("content", [b"", b"<html></html>", export(page(revision(ARTICLE)))[:-30]])
def test_a_file_that_is_no_whole_export_is_an_error(mine, content):
    with pytest.raises(RevlspError, match=r"wiki\.xml as a MediaWiki export"):
        mine(content)


def test_the_export_is_not_held_in_memory(tmp_path):
    path = tmp_path / "wiki.xml"
    path.write_bytes(export(page(*[revision("word " * 20_000)] * 100, namespace=1)))
    tracemalloc.start()
    assert list(mine_export(path)) == []
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 10
