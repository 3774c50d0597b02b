from revlsp.reports.excerpt import excerpt

GRID = """\
+--------+-----------------+
| Ferry  | Dogs {} travel |
| Nights | on deck.        |
+--------+-----------------+
"""


def test_a_cell_of_several_lines_is_quoted_without_its_neighbours(report_of):
    [file] = report_of(GRID.format("may"), GRID.format("can"), "micro", path="rules.rst").files
    pieces = [(kind, text.strip()) for kind, text in excerpt(file.revisions[0])]
    assert [text for kind, text in pieces if kind != "same"] == ["may", "can"]
    assert pieces[-1] == ("same", "travel on deck.")
