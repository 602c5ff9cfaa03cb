"""Both programs, installed away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
CHECK = """
import asyncio, pathlib, bot
from bot.core.language import Voice
from bot.core.database import Database
from solver.core.text import _
async def main():
    await (await Database.open(pathlib.Path("new.db"))).close()
asyncio.run(main())
assert "installed" in bot.__file__ and Voice("vi")(_("Hint")) != "Hint"
"""


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_programs_work_when_installed(tmp_path, source):
    def run(*command, cwd=tmp_path, status=0):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "installed"), "DISCORD_TOKEN": ""}
        done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    copy = shutil.copytree(
        ROOT, tmp_path / "copy", ignore=shutil.ignore_patterns(".*", "__pycache__", "*.db*")
    )
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--no-isolation", copy)
        (package,) = (copy / "dist").glob("*.whl")
    else:
        for step in (["init"], ["add", "."], ["commit", "-m", "copy"]):
            run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *step, cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        "installed",
        package,
    )
    shutil.rmtree(copy)
    assert '"A 2"' in run(tmp_path / "installed/bin/nimsolve", "analyze", "nim", "3 4 5")
    assert "DISCORD_TOKEN is not set" in run(tmp_path / "installed/bin/nimbot", "run", status=2)
    run(sys.executable, "-c", CHECK)
