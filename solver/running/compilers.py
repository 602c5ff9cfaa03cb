"""From a source file to the command that runs it, for each language that judges take."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from solver.core.text import InputError, Text
from solver.running.errors import CompileError

_COMPILE_SECONDS = 120
_MAX_ERRORS = 6000
_STANDARDS = ("gnu++17", "gnu++2a", "gnu++2b", "gnu++1y")
"""C++17, 20, 23 and 14, by the names that the oldest compilers to have them know."""
_UNKNOWN_STANDARD = re.compile(r"(unrecognized command.line option|invalid value).*-std=")
_MAX_STACK_32_BITS, _MAX_STACK_MACOS = 256, 512
"""In megabytes. With more, a program may not start."""
_JAVA_NON_CODE = re.compile(rb"""//[^\n]*|/\*.*?\*/|(["'])(?:\\.|[^\\\n])*?\1""", re.DOTALL)
_JAVA_PUBLIC_TYPE = re.compile(rb"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)")


def _tool(language: str, *names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    template = "{language} needs {name}, which is not on the PATH. Install it, or give a command that runs the program."
    raise InputError(Text(template, {"language": language, "name": names[0]}))


def _compile(build: Path, *command: str | Path) -> None:
    try:
        done = subprocess.run(
            command,
            cwd=build,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_COMPILE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise CompileError(f"The compiler was still running after {_COMPILE_SECONDS} s.") from None
    if done.returncode:
        raise CompileError(done.stdout.decode(errors="replace")[:_MAX_ERRORS].rstrip())


def _platform_flags(compiler: str, megabytes: int) -> list[str]:
    if sys.platform == "darwin":
        return [f"-Wl,-stack_size,{min(megabytes, _MAX_STACK_MACOS) << 20:#x}"]
    if sys.platform != "win32":
        return []
    machine = subprocess.run([compiler, "-dumpmachine"], capture_output=True, stdin=subprocess.DEVNULL).stdout
    stack = megabytes if b"64" in machine.partition(b"-")[0] else min(megabytes, _MAX_STACK_32_BITS)
    # -save-temps keeps the compiler out of the user's own temporary folder, whose name it may not read.
    return [f"-Wl,--stack,{stack << 20}", "-static", "-save-temps"]


def _native(compiler: str, source: Path, plain_name: str, build: Path, *flags: str) -> list[str]:
    """It is built under a plain relative name, since MinGW cannot open a path with a Vietnamese letter in it."""
    shutil.copyfile(source, build / plain_name)
    usual = ["-O2", "-DONLINE_JUDGE", "-iquote", str(source.parent)]
    try:
        _compile(build, compiler, *usual, *flags, plain_name, "-o", "program.exe", "-lm")
    except CompileError as error:
        raise CompileError(str(error).replace(plain_name, source.name)) from None
    return [str(build / "program.exe")]


def _c(source: Path, build: Path, megabytes: int) -> list[str]:
    compiler = _tool("C", "gcc", "clang", "cc")
    return _native(compiler, source, "program.c", build, *_platform_flags(compiler, megabytes))


def _cpp(source: Path, build: Path, megabytes: int) -> list[str]:
    """Judges offer several standards, and a program that is right under one need not compile under the next."""
    compiler = _tool("C++", "g++", "clang++", "c++")
    flags = _platform_flags(compiler, megabytes)
    errors = []
    for standard in _STANDARDS:
        try:
            return _native(compiler, source, "program.cpp", build, f"-std={standard}", *flags)
        except CompileError as error:
            errors.append(error)
    raise next((error for error in errors if not _UNKNOWN_STANDARD.search(str(error))), errors[0])


def _python(source: Path, build: Path, _megabytes: int) -> list[str]:
    python = (shutil.which("python3") if sys.platform != "win32" else None) or sys.executable
    check = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
    _compile(build, python, "-c", check, source)
    return [python, str(source)]


def _public_type(source: bytes) -> str | None:
    """
    >>> _public_type(b"/* public class A */ class B { public class C {} } final public class D {}")
    'D'
    """
    code = _JAVA_NON_CODE.sub(b" ", source)
    for found in _JAVA_PUBLIC_TYPE.finditer(code):
        if code.count(b"{", 0, found.start()) == code.count(b"}", 0, found.start()):
            return found[1].decode()
    return None


def _java(source: Path, build: Path, megabytes: int) -> list[str]:
    """The public class gives the file its name, whatever the student called it."""
    text = source.read_bytes().removeprefix(b"\xef\xbb\xbf")
    copy = build / f"{_public_type(text) or 'Main'}.java"
    copy.write_bytes(text)
    _compile(
        build,
        _tool("Java", "javac"),
        "-encoding",
        "ISO-8859-1",
        "-d",
        build,
        "-sourcepath",
        source.parent,
        copy,
    )
    classes = sorted(build.rglob("*.class"), key=lambda file: file.stem != copy.stem)
    main = next(
        (
            file
            for file in classes
            if re.search(rb"\x04main.*\(\[Ljava/lang/String;\)V", file.read_bytes(), re.DOTALL)
        ),
        None,
    )
    if main is None:
        raise CompileError("No class has a main method.")
    limits = [f"-Xmx{megabytes}m", f"-Xss{min(megabytes, 1024)}m", "-XX:+UseSerialGC", "-DONLINE_JUDGE=true"]
    return [
        _tool("Java", "java"),
        *limits,
        "-cp",
        str(build),
        ".".join(main.relative_to(build).with_suffix("").parts),
    ]


def _pascal(source: Path, build: Path, _megabytes: int) -> list[str]:
    flags = [
        "-O2",
        "-Sg",
        "-v0e",
        "-l-",
        "-dONLINE_JUDGE",
        *(["-Cs67107839"] if sys.platform == "win32" else []),
        f"-FE{build}",
        "-oprogram.exe",
    ]
    _compile(build, _tool("Pascal", "fpc"), *flags, source)
    return [str(build / "program.exe")]


BUILDERS: dict[str, Callable[[Path, Path, int], list[str]]] = {
    ".c": _c,
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".c++"), _cpp),
    ".py": _python,
    ".java": _java,
    **dict.fromkeys((".pas", ".pp"), _pascal),
}
