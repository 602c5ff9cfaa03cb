"""Programs as students bring them: sources, files, stacks, memory and speed."""

import re
import shutil
import sys

import pytest

from tests.solver.programs import nimsolve, python

C_NIM = """
#include <stdio.h>
#define TASK "NimGame"
int main() {
    %s
    int t, n, x; scanf("%%d", &t);
    while (t--) { int s = 0; scanf("%%d", &n); while (n--) { scanf("%%d", &x); s ^= x; } puts(s ? "first" : "second"); }
    return 0;
}
"""
BY_FILES = 'freopen(TASK ".INP", "r", stdin); freopen(TASK ".OUT", "w", stdout);'
PYTHON_NIM = """
import sys
%s
for _ in range(int(input())):
    input()
    total = 0
    for heap in input().split():
        total ^= int(heap)
    print("first" if total else "second")
"""
FAST_INPUT = "import io, os\ninput = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline"
JAVA_NIM = """
import java.io.*;
public class Solution {
    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
    public static void main(String[] args) throws IOException {
        depth(500000);  // đệ quy sâu
        StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(new FileInputStream("keo.inp")));
        PrintWriter out = new PrintWriter("keo.out");
        in.nextToken();
        for (int t = (int) in.nval; t > 0; t--) {
            int total = 0;
            in.nextToken();
            for (int n = (int) in.nval; n > 0; n--) { in.nextToken(); total ^= (int) in.nval; }
            out.println(total != 0 ? "first" : "second");
        }
        out.close();
    }
}
"""
PASCAL_NIM = """
const fi = 'SOI.INP'; fo = 'SOI.OUT';
var t, n, x, s: longint;
begin
  assign(input, fi); reset(input); assign(output, fo); rewrite(output);
  read(t);
  while t > 0 do begin
    dec(t); s := 0; read(n);
    while n > 0 do begin dec(n); read(x); s := s xor x end;
    if s <> 0 then writeln('first') else writeln('second')
  end;
  close(output)
end.
"""


def stress(folder, *arguments, problem=("--game", "nim"), runs=1):
    """The problem is laid out as CSES's Nim, with smaller tests."""
    return nimsolve("stress", *problem, "--runs", runs, "--time-limit", 100, *arguments, cwd=folder)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("name", "compiler", "source"),
    [
        ("a.c", "gcc", C_NIM % BY_FILES),
        ("bài 1.CPP", "g++", C_NIM % 'if (fopen("NimGame.INP", "r")) freopen("NimGame.INP", "r", stdin);'),
        (
            "stack.cpp",
            "g++",
            C_NIM % "volatile char table[200 << 20]; table[0] = table[sizeof table - 1] = 1;",
        ),
        (
            "a.py",
            "python3",
            PYTHON_NIM
            % 'name = "keo"\nsys.stdin, sys.stdout = open(name + ".inp"), open(name + ".out", "w")',
        ),
        ("b.py", "python3", PYTHON_NIM % 'import helper\nopen("debug.out", "w").write("log")'),
        ("err.py", "python3", PYTHON_NIM % 'open("err.out", "w").write("log")'),
        ("hr.py", "python3", PYTHON_NIM % 'import os\nsys.stdout = open(os.environ["OUTPUT_PATH"], "w")'),
        ("fast.py", "python3", PYTHON_NIM % FAST_INPUT),
        ("bai1.java", "javac", JAVA_NIM),
        ("a.pas", "fpc", PASCAL_NIM),
        ("in.java", "javac", JAVA_NIM.replace("public class", "/* public class Old */ final public class")),
        ("new.cpp", "g++", C_NIM % "if consteval {} auto size = 1uz; static_assert(__cplusplus > 202002L);"),
        ("old.cpp", "g++", "#include <cstddef>\nusing namespace std;\nint byte;" + C_NIM % "byte = 1;"),
    ],
    ids=lambda value: value[:12],
)
def test_a_correct_source_is_accepted_and_its_folder_is_left_alone(tmp_path, name, compiler, source):
    if not shutil.which(compiler):
        pytest.skip(f"no {compiler}")
    for file, text in {name: source, "helper.py": "", "NimGame.INP": "old", "keo.out": "old"}.items():
        (tmp_path / file).write_text(text, encoding="utf-8")
    before = contents(tmp_path)
    status, out, err = stress(tmp_path, name)
    assert status == 0 and re.search(r"time: [\d.]+ s. Peak memory seen: \d+ MB", out), out + err
    assert contents(tmp_path) == before


def test_file_names_come_from_a_flag_where_the_source_hides_them(tmp_path):
    hidden = 'name = "olleh"[::-1]\nsys.stdin, sys.stdout = open(name + ".dat"), open(name + ".res", "w")'
    (tmp_path / "a.py").write_text(PYTHON_NIM % hidden)
    assert stress(tmp_path, "--files", "hello.dat,hello.res", "a.py")[0] == 0
    assert stress(tmp_path, "--files", "../x", "a.py")[0] == 2


def test_relative_paths_in_a_command_keep_working(tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "src" / "a.py").write_text(PYTHON_NIM % "open(sys.argv[1].rpartition('=')[2])")
    (tmp_path / "table.txt").write_text("")
    assert stress(tmp_path, "--", sys.executable, "src/a.py", "--table=table.txt")[0] == 0
    assert stress(tmp_path, "--", "sh", "-c", f"{sys.executable} ./src/a.py table.txt")[0] == 0


def test_the_compilers_errors_are_shown_and_a_missing_one_is_named(tmp_path, monkeypatch):
    (tmp_path / "a.py").write_text("print(")
    status, out, _ = stress(tmp_path, "a.py")
    assert status == 1 and "Compilation error" in out and "line 1" in out
    (tmp_path / "a.pas").write_text("begin end.")
    monkeypatch.setenv("PATH", str(tmp_path))
    status, _, err = stress(tmp_path, "a.pas")
    assert status == 2 and "Pascal needs fpc" in err


def test_memory_is_measured_and_limited(tmp_path):
    (tmp_path / "a.py").write_text(PYTHON_NIM % 'ballast = b"x" * (100 << 20)')
    assert 100 <= int(re.search(r"(\d+) MB", stress(tmp_path, "a.py")[1])[1]) < 160
    status, out, _ = stress(tmp_path, "--memory-limit", 64, "a.py")
    assert status == 1 and "Memory limit" in out and "limit is 64 MB" in out


def test_a_crash_shows_what_was_printed(tmp_path):
    (tmp_path / "a.py").write_text("print('so far', flush=True)\nraise SystemExit(3)")
    status, out, _ = stress(tmp_path, "a.py")
    assert status == 1 and "status 3" in out and "it printed:\nso far" in out


def test_a_program_that_is_slow_for_each_case_fails_the_largest_test(tmp_path):
    """It takes its processor time by the clock, and so is as slow on any machine."""
    spend = "until = time.process_time() + 0.0001\n    while time.process_time() < until: pass\n    total = 0"
    source = (PYTHON_NIM % "import time").replace("total = 0", spend)
    status, out, _ = stress(
        tmp_path, "--time-limit", 1, *python(source), problem=("--problem", "cses-nim"), runs=2
    )
    assert status == 1 and "largest test, of 200000 cases. Time limit" in out


def test_a_generator_and_a_reference_stand_in_for_any_other_problem(tmp_path):
    for name, text in {
        "gen.py": "import random, sys\nrandom.seed(sys.argv[1])\nprint(*range(random.randint(1, 30)))",
        "right.py": "print(len(input().split()))",
        "wrong.py": "print(min(len(input().split()), 9))",
    }.items():
        (tmp_path / name).write_text(text)
    helpers = ["--runs", 25, "--generator", f"{sys.executable} -S gen.py", "--reference", "right.py"]
    status, out, _ = nimsolve("stress", *helpers, "wrong.py", cwd=tmp_path)
    count = len((tmp_path / "stress-failure.in").read_text().split())
    assert status == 1 and 10 <= count <= 12 and f"the reference says {count}, but the program says 9" in out
    assert nimsolve("stress", "--runs", 3, *helpers[2:], "right.py", cwd=tmp_path)[0] == 0
    status, _, err = nimsolve("stress", *helpers[:4], "--reference", "false", "wrong.py", cwd=tmp_path)
    assert status == 2 and "the reference failed on seed 1" in err


def test_a_program_that_waits_for_another_judges_closing_line_gets_it(tmp_path):
    (tmp_path / "poj.py").write_text(
        "import sys, solver\ntext = sys.stdin.read()\nassert text.endswith('\\n0\\n')\n"
        "print(solver.solve('snim', text).output)"
    )
    status, printed, _errors = nimsolve("stress", "--problem", "snim", "--runs", 1, "poj.py", cwd=tmp_path)
    assert status == 0 and "closing 0" in printed


def test_a_failure_says_which_problem_was_assumed(tmp_path):
    (tmp_path / "a.py").write_text("raise SystemExit(1)")
    assert "WINSTRAT was assumed" in nimsolve("stress", "a.py", cwd=tmp_path)[1]
    assert "give --game" in nimsolve("interact", "a.py", cwd=tmp_path)[1]


def test_a_generator_may_write_its_test_to_a_file(tmp_path):
    (tmp_path / "gen.py").write_text("open('BAI1.INP', 'w').write('1 1 5')")
    (tmp_path / "a.py").write_text("print(input())")
    assert (
        nimsolve("stress", "--generator", "gen.py", "--reference", "a.py", "--runs", 1, "a.py", cwd=tmp_path)[
            0
        ]
        == 0
    )


def test_a_template_whose_first_line_names_a_missing_interpreter_still_runs(tmp_path):
    (tmp_path / "a.py").write_text("#!/nowhere/python3" + PYTHON_NIM % "")
    (tmp_path / "a.py").chmod(0o755)
    assert stress(tmp_path, "a.py")[0] == 0


def test_a_compiler_that_knows_no_cpp17_is_given_an_older_standard_and_a_plain_name(tmp_path, monkeypatch):
    (real := shutil.which("g++")) or pytest.skip("no g++")
    (tmp_path / "g++").write_text(
        f"""#!/bin/sh
        for word in "$@"; do case "$word" in
            *gnu++17|*gnu++2*) echo "unrecognized command line option $word"; exit 1;;
            */*.cpp|*à*) echo "No such file"; exit 1;;
        esac; done
        exec {real} "$@"
        """
    )
    (tmp_path / "g++").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    (tmp_path / "bài.cpp").write_text(C_NIM % "")
    assert stress(tmp_path, "bài.cpp")[0] == 0
    (tmp_path / "bài.cpp").write_text(C_NIM % "oops")
    assert re.search(r"bài.cpp:\d+.*oops", stress(tmp_path, "bài.cpp")[1])


def test_a_long_traceback_keeps_the_name_of_its_error(tmp_path):
    (tmp_path / "a.py").write_text("def down():\n    return up()\ndef up():\n    return down()\nup()")
    _status, _out, err = stress(tmp_path, "a.py")
    assert "Traceback" in err and "RecursionError" in err and err.count("\n") < 40


def test_no_progress_bar_is_written_into_a_pipe(tmp_path):
    (tmp_path / "a.py").write_text(PYTHON_NIM % "")
    assert stress(tmp_path, "a.py", runs=3)[2] == ""
