"""Game logs with their expected results, which follow `# expect`. The cases are model-written."""

import json
import re
from pathlib import Path

import pytest

from kibitz.rules.log import load_log, replay, report

CASES = sorted((Path(__file__).parent / "cases").glob("*.txt"))


def check_case(case):
    expected = {}
    for text in re.findall(r"^# expect (.*)$", case.read_text(encoding="utf-8"), re.M):
        expected.update(json.loads(text))
    fields = report(replay(load_log(case)))
    fields["fouls"] = [[foul["line"], foul["code"]] for foul in fields["fouls"]]
    assert expected
    assert {key: fields.get(key) for key in expected} == expected, case.name


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_a_case(case):
    check_case(case)


def test_every_shared_case(shared):
    cases = sorted((shared / "rules").glob("*cases/*.txt"))
    assert cases
    for case in cases:
        check_case(case)
