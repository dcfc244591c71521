"""Install Lossreel as a new user would, and run every command in its README and docs.

`python .ci/check_install.py wheel|git|lowest [PYTHON]`; `lowest` is a wheel with each dependency at
its lower bound. The commands run in a folder with a space in its name and a `scenes.py` and an
`assets/` of its own. Videos are made at low quality, to save time.
"""

import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import tomllib
from contextlib import ExitStack
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXTRAS = {"voice": "--voice", "dask": "--scheduler"}
SALES = "TV,Radio,Sales\n" + "".join(f"{7 * n},{n % 4},{5 + n + n * n % 5}\n" for n in range(24))


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), flags=re.DOTALL)


def furnish(folder: Path) -> None:
    """The files that the docs' commands name, from the docs' own examples."""
    (folder / "assets").mkdir(parents=True)
    docs = ROOT / "docs"
    for name, text in {
        "scenes.py": "raise SystemExit('the wrong scenes')",
        "sales.csv": SALES,
        "my_lesson.py": blocks(docs / "writing-a-lesson.md", "python")[0],
        "my_lesson.toml": blocks(docs / "writing-a-lesson.md", "toml")[0],
        "campus.toml": blocks(docs / "themes.md", "toml")[0].replace("DejaVu Sans", "Inter"),
        "lossreel.toml": 'quality = "low"\n' + blocks(docs / "build.md", "toml")[0],
    }.items():
        (folder / name).write_text(text, "utf-8")


def lower_bounds() -> list[str]:
    """As constraints for pip."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [each for name in EXTRAS for each in project["optional-dependencies"][name]]
    bound = re.compile(r"([\w-]+)(?:\[\w+\])?>=([\d.]+).*")
    return [bound.sub(r"\1==\2", each) for each in [*project["dependencies"], *extras]]


def run_block(block: str, folder: Path, environment: dict[str, str]) -> None:
    with ExitStack() as background:
        for line in block.splitlines():
            words = shlex.split(line.replace("./run ", "lossreel "), comments=True)
            if words[:2] == ["lossreel", "test"]:  # only a checkout has the tests
                continue
            if words[1] in ("render", "course", "talk"):
                words += ["--quality", "low"]
            print("$", shlex.join(words), flush=True)
            settings = {"cwd": folder, "env": environment, "stdout": subprocess.DEVNULL}
            if words[-1] == "&":
                process = subprocess.Popen(words[:-1], process_group=0, **settings)
                background.callback(os.killpg, process.pid, signal.SIGKILL)
            else:
                subprocess.run(words, check=True, **settings)


def main(source: str, python: str, scratch: Path) -> None:
    subprocess.run([python, "-m", "venv", scratch / "venv"], check=True)
    tools, folder = scratch / "venv/bin", scratch / "my course"
    pip = [tools / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    address = ROOT.as_uri().replace("file://", "git+file://localhost")  # older pips need a host
    install: list[str | Path] = [*pip, "install"]
    if source == "lowest":
        (scratch / "lowest.txt").write_text("\n".join(lower_bounds()), "utf-8")
        install += ["--constraint", scratch / "lowest.txt"]
    if source != "git":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT], check=True)
        address = next(scratch.glob("*.whl")).as_uri()
    furnish(folder)
    path = f"{tools}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "LOSSREEL_CACHE_DIR": str(scratch / "cache")}
    examples = [block for page in PAGES for block in blocks(page, "sh")]

    subprocess.run([*install, f"lossreel @ {address}"], check=True)
    for block in examples:
        if not any(option in block for option in EXTRAS.values()):
            run_block(block, folder, environment)
    for extra, option in EXTRAS.items():
        command = [tools / "lossreel", "render", "bowl", "--seed", "5", option, "a"]
        refusal = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
        assert f"`{extra}` extra".encode() in refusal.stderr, refusal.stderr
        subprocess.run([*install, f"lossreel[{extra}] @ {address}"], check=True)
        for block in (block for block in examples if option in block):
            run_block(block, folder, environment)
    example = blocks(ROOT / "docs/embedding.md", "python")[0]
    subprocess.run([tools / "python", "-c", example], cwd=scratch, env=environment, check=True)
    print(f"Lossreel works from a {source} install on {python}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1], sys.argv[2] if sys.argv[2:] else sys.executable, Path(temporary))
