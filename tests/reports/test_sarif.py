import json
import os
from pathlib import Path

import jsonschema
import pytest

from revlsp.reports import sarif
from revlsp.revisions.revision import Complaint, Report, Skipped


def run(report):
    [only] = json.loads(sarif.render(report))["runs"]
    return only


def fingerprints(report):
    return [result["partialFingerprints"] for result in run(report)["results"]]


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="set SARIF_SCHEMA to the 2.1.0 schema")
def test_it_is_valid_against_the_schema(report_of):
    old = "Cut this out.\n\nThe sky is blue.\n\nDogs bark at night.\n\nWe met in town.\n"
    new = "The sky is grey.\n\nDogs bark at nite.\n\nWe met in the town.\n\nRain fell later on.\n"
    types = ("macro", "micro", "formal", "meaning-preserving", None)
    full = report_of(old, new, *types, path="-my notes/é#1.md")
    full.skipped.append(Skipped("/elsewhere/big.md", "too large"))
    full.misdescribed.append(Complaint("paper.md", 3, "It says typo."))
    full.notes.append("Incoming changes wait.")
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes())
    for report in (Report(), full):
        jsonschema.validate(json.loads(sarif.render(report)), schema)


def test_a_result_has_its_rule_place_and_both_versions(report_of):
    old, new = "Hi.\r\n\r\n🎉 Yes! It is safe.", "Hi.\r\n\r\n🎉 Yes! It is not safe."
    found = run(report_of(old, new, "macro", path="my notes/é#1.md"))
    [result] = found["results"]
    assert (
        found["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "macro"
    )
    assert result["level"] == "warning"
    assert result["message"]["text"].endswith("Before: It is safe.\nNow: It is not safe.")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20notes/%C3%A9%231.md"},
        "region": {"startLine": 3, "startColumn": 9, "endLine": 3, "endColumn": 24},
    }
    assert found["invocations"][0]["executionSuccessful"]


def test_a_fingerprint_outlasts_all_but_a_change_to_its_own_words(report_of):
    first = fingerprints(report_of("It is safe.", "It is not safe.", "macro"))
    shifted = ("Hello.\n\nIt is safe.", "Hello.\n\nIt is\n*not* safe.")
    assert fingerprints(report_of(*shifted, "micro", authors=["Ben"])) == first
    assert fingerprints(report_of("It is safe.", "It is never safe.", "macro")) != first

    twice = "It is safe.\n\nHello.\n\nIt is safe."
    one, other = fingerprints(report_of(twice, twice.replace("is", "is not"), "macro", "macro"))
    assert one != other


def test_anything_unchecked_fails_the_invocation(report_of):
    skipped = Report(skipped=[Skipped("big.md", "too large")])
    for report in (skipped, report_of("It is safe.", "It is not safe.", None)):
        assert not run(report)["invocations"][0]["executionSuccessful"]
    [notification] = run(skipped)["invocations"][0]["toolExecutionNotifications"]
    assert notification["message"] == {"text": "too large"}


def test_text_holds_no_placeholder_or_link(report_of):
    report = report_of("See it now.", "See it later.", "macro", authors=["{0} [Eve](//e.org)"])
    assert "{{0}} [Eve] (//e.org)" in run(report)["results"][0]["message"]["text"]
