"""./run on other systems, which stand-ins for their commands play."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STAND_INS = {
    "uname": "echo Darwin",
    "xcode-select": "true",
    "pkg-config": '[ -f "$HOME/cairo" ]',
    "brew": 'echo "brew $*" >>"$HOME/log"; : >"$HOME/cairo"',
    # The one script is Python, and then the pip, python and lossreel of the environment.
    "python3": """
        [ "$1" != -c ] || exit 0
        echo "${0##*/} $*" >>"$HOME/log"
        [ "$2" = venv ] || exit 0
        mkdir -p "$3/bin"
        for name in pip python lossreel; do cp "$0" "$3/bin/$name"; done
    """,
}


@pytest.fixture
def run(tmp_path):
    """Runs `./run list` with only the stand-ins and a few plain tools on PATH."""
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tools := tmp_path / "bin").mkdir()
    for name in ("cat", "cksum", "cp", "dirname", "mkdir", "tee"):
        (tools / name).symlink_to(shutil.which(name))

    def run(changes):
        for name, body in (STAND_INS | changes).items():
            if body is not None:
                (tools / name).write_text(f"#!/bin/sh\n{body}\n")
                (tools / name).chmod(0o755)
        (tmp_path / "log").write_text("")
        environment = {"PATH": str(tools), "HOME": str(tmp_path)}
        command = [tmp_path / "run", "list"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        calls = [" ".join(line.split()[:3]) for line in (tmp_path / "log").read_text().splitlines()]
        return done.returncode, done.stderr, calls

    return run


INSTALL = ["python3 -m venv", "python -m pip", "lossreel list"]


def test_on_macos_cairo_is_installed_first_and_once(run):
    status, _, calls = run({})
    assert (status, calls) == (0, ["brew install cairo", *INSTALL])
    assert run({}) == (0, "", ["lossreel list"])


def test_on_macos_a_cairo_that_is_there_needs_no_homebrew(run):
    status, _, calls = run({"pkg-config": "true", "brew": None})
    assert (status, calls) == (0, INSTALL)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"brew": None}, "Cairo and pkg-config are needed"),
        ({"brew": None, "pkg-config": None}, "Cairo and pkg-config are needed"),
        ({"brew": "true"}, "pkg-config does not find Cairo"),
        ({"xcode-select": "false"}, "xcode-select --install"),
        ({"python3": "false"}, "Python 3.11 or later"),
        ({"uname": "echo MINGW64_NT-10.0"}, "does not work on Windows"),
    ],
)
def test_what_is_missing_is_named_before_pip_starts(run, changes, cause):
    status, told, calls = run(changes)
    assert (status, calls) == (1, [])
    assert cause in told
