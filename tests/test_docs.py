"""The worked examples of the manual."""

import re
import shlex

import pytest

from solver import analyze
from tests.forking import ROOT
from tests.solver.programs import nimsolve

PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
}
FILES = dict(re.findall(r"```text (\S+)\n(.*?)```", "\n".join(PAGES.values()), re.DOTALL))
COMMANDS = [
    example
    for page in PAGES.values()
    for block in re.findall(r"```console\n(.*?)```", page, re.DOTALL)
    for example in re.findall(r"\$ (.*)\n((?:(?!\$ ).*\n)*)", block)
]


def printed_by(line, folder):
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    given, command, most = re.fullmatch(
        r"(?:echo (.*?) \| )?nimsolve (.*?)(?: \| head -(\d+))?", line
    ).groups()
    _status, out, err = nimsolve(*shlex.split(command), stdin=(given or "").encode(), cwd=folder)
    return "".join((out + err).splitlines(keepends=True)[: most and int(most)])


@pytest.mark.parametrize(("line", "printed"), COMMANDS, ids=[line for line, _ in COMMANDS])
def test_a_command_prints_what_the_page_shows(line, printed, tmp_path):
    assert printed_by(line, tmp_path) == printed


def test_the_rules_on_the_page_have_the_values_beside_them():
    rows = re.findall(r"\| `(.* -> .*)` \| `(.*)` \| (\d+) \|", PAGES["rules.md"])
    assert len(rows) > 5 and [str(analyze(rule, position).value) for rule, position, _ in rows] == [
        row[2] for row in rows
    ]
