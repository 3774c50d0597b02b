from revlsp.reports import github
from revlsp.revisions.revision import Complaint, Skipped


def test_the_most_significant_annotations_come_first(report_of):
    old = "We met in town.\n\nThe bridge\nis safe.\n"
    report = report_of(old, "We met in Rome town.\n\nThe bridge\nis not safe.\n", "micro", "macro")
    report.skipped.append(Skipped("big.md", "too large"))
    report.misdescribed.append(Complaint("paper.md", 3, "It says typo."))
    assert github.render(report).splitlines()[:4] == [
        "::error file=paper.md,line=3,title=revlsp%3A misdescribed::It says typo.",
        "::error file=big.md,title=revlsp%3A skipped::too large",
        "::warning file=paper.md,line=3,endLine=4,title=revlsp%3A macro edit::changed "
        "(Ana, 3f2a1b9)%0ABefore: The bridge is safe.%0ANow: The bridge is not safe.",
        "::notice file=paper.md,line=1,endLine=1,title=revlsp%3A micro edit::changed "
        "(Ana, 3f2a1b9)%0ABefore: We met in town.%0ANow: We met in Rome town.",
    ]


def test_an_unjudged_revision_is_an_error(report_of):
    report = report_of("It is safe.", "It is not safe.", None, reason="The model died.")
    assert github.render(report).startswith("::error file=paper.md,line=1,")


def test_no_text_can_issue_a_command_or_set_a_property(report_of):
    report = report_of(
        "Take half of it\n::error::now.",
        "Take 50%0A of it\n::error::now.",
        "macro",
        path="a  b,line=9::\n::stop-commands::x.md",
        authors=["Eve\r\n::add-mask::x\x1b[2J"],
    )
    command, _ = github.render(report).splitlines()
    _, properties, message = command.split("::", 2)
    assert properties.startswith("warning file=a  b%2Cline=9%3A%3A %3A%3Astop-commands%3A%3Ax.md,")
    assert "50%250A" in message
    assert command.isprintable()
