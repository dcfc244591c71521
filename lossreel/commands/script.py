"""`lossreel script`: the lessons' words as a file to edit."""

from collections.abc import Sequence
from pathlib import Path

from lossreel.console import stdout
from lossreel.inputs import choose_lessons
from lossreel.outputs.atomic import prepare_folder, replacing
from lossreel.outputs.script_file import script_text
from scenes.kit.errors import InputError

NAME = "script.toml"


def write_script(lessons: Sequence[str], out: Path) -> None:
    text = script_text(choose_lessons(lessons)).encode()
    path = out if out.suffix.lower() == ".toml" else out / NAME
    if path.exists() and path.read_bytes() != text:
        raise InputError(f"{path} may hold your own words, so it was kept. Choose another --out.")
    prepare_folder(path.parent)
    with replacing(path) as draft:
        draft.write_bytes(text)
    stdout.print(str(path))
