import json

import pytest
from click.testing import CliRunner

from revlsp.cli.main import main
from tests.scripted import ScriptedProcess

AGREES = 'def answer(item): return {"forward": [1, 0, 0], "backward": [1, 0, 0]}'
NEGATED = '{"id": 7, "old": "The kiln is hot.", "new": "The kiln is not hot."}'
RESPELT = '{"old": "It is a kiln.", "new": "It is a Kiln."}'


@pytest.fixture
def process(tmp_path, monkeypatch):
    with ScriptedProcess(tmp_path, monkeypatch) as process:
        process.script("entailment", AGREES)
        yield process


def classify(data, *options):
    result = CliRunner().invoke(main, ["classify", "-", *options], input=data)
    return result, [json.loads(line) for line in result.stdout_bytes.splitlines()]


def test_each_line_is_echoed_with_its_verdict(process):
    result, [row] = classify(NEGATED)
    assert result.exit_code == 0
    assert row.items() >= json.loads(NEGATED).items()
    assert (row["type"], row["reason"]) == ("macro", "negation added")
    assert 0.5 < row["confidence"] <= 1
    assert row["intent"]


def test_a_file_as_windows_saves_it_gives_the_same_lines(process):
    saved = f"\ufeff{NEGATED}\r\n\r\n{RESPELT}\r\n".encode()
    assert classify(saved)[1] == classify(f"{NEGATED}\n{RESPELT}")[1]


def test_odd_characters_come_back_as_they_were(process):
    line = '{"old": "a\u2028b", "new": "a b", "note": "\\ud800 é"}'
    assert classify(line.encode())[1][0].items() >= json.loads(line).items()


def test_bad_lines_are_kept_and_the_others_still_judged(process):
    result, rows = classify(f'{RESPELT}\n{{"old": "cut sho\n{{"id": 3, "old": 5}}\n{NEGATED}\n')
    assert result.exit_code == 2
    assert "2 of 4 lines" in result.stderr and "line 2" in result.stderr
    assert [row["type"] for row in rows] == ["formal", None, None, "macro"]
    assert rows[1]["input"] == '{"old": "cut sho'
    assert (rows[2]["id"], rows[2]["old"]) == (3, 5)


def test_a_failing_model_leaves_its_pairs_unjudged(process):
    process.script("entailment", 'def answer(item): raise OSError("worn out")')
    result, rows = classify(f"{NEGATED}\n{RESPELT}\n")
    assert result.exit_code == 2
    assert [row["type"] for row in rows] == [None, "formal"]
    assert "worn out" in rows[0]["reason"]


def test_another_encoding_is_named():
    result, rows = classify(NEGATED.encode("utf-16"))
    assert (result.exit_code, rows) == (2, [])
    assert "UTF-8" in result.stderr


def test_describe_adds_a_description(process):
    process.script("description", 'def answer(item): raise OSError("not needed")')
    _, [row] = classify(NEGATED, "--describe")
    assert "not" in row["description"]
