"""The worked examples of the manual."""

import re
import shlex

import pytest

from solver import analyze
from tests.forking import ROOT
from tests.solver.programs import nimsolve_afresh

PAGES = {page.name: page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md")}
COMMANDS = [
    example
    for page in PAGES.values()
    for block in re.findall(r"```console\n(.*?)```", page, re.DOTALL)
    for example in re.findall(r"\$ nimsolve (.*)\n((?:(?!\$ ).*\n)*)", block)
]


@pytest.mark.parametrize(("command", "printed"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_a_command_prints_what_the_page_shows(command, printed):
    assert "".join(nimsolve_afresh(*shlex.split(command))[1:]) == printed


def test_the_rules_on_the_page_have_the_values_beside_them():
    rows = re.findall(r"\| `(.* -> .*)` \| `(.*)` \| (\d+) \|", PAGES["rules.md"])
    assert len(rows) > 5 and [str(analyze(rule, position).value) for rule, position, _ in rows] == [
        row[2] for row in rows
    ]
