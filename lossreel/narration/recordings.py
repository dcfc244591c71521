"""The instructor's recordings, `FOLDER/LESSON/BEAT.wav`, and the words that each was made for."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

import msgspec

from lossreel.narration.speech import Listen
from lossreel.narration.wording import Basis, Change, Wording
from lossreel.outputs.atomic import replacing
from lossreel.work.keys import file_digest
from scenes.catalog import LESSONS
from scenes.kit.errors import InputError, unknown

AUDIO = (".aac", ".aif", ".aiff", ".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus", ".wav", ".webm")
LEDGER = "recorded-words.json"
VERSION = 2
_FATES: dict[Change, str] = {
    "wording": "It is still used.",
    "numbers": "Its numbers differ, so it is left out.",
    "facts": "It tells of other data, so it is left out.",
}


class _Entry(msgspec.Struct, omit_defaults=True):
    """A recording's digest, and its beat's words when it was first used. Version 1 has no basis."""

    sha256: str = ""
    words: str = ""
    basis: Basis | None = None


class _Versioned(msgspec.Struct):
    version: int


class _Ledger(_Versioned):
    recordings: dict[str, _Entry]
    """By LESSON/BEAT."""


class Recordings:
    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise InputError(f"{folder}: there is no such folder of recordings.")
        for stray in _audio_in(folder):
            raise InputError(f"{stray} belongs to no lesson. Name it {folder}/LESSON/BEAT.wav.")
        self._folder, self._file = folder, folder / LEDGER

    def check_lessons(self, names: list[str]) -> None:
        """A folder with a name close to a lesson's is a slip; others may be for other runs."""
        lessons = [*LESSONS, *names]
        for path in self._folder.iterdir():
            is_slip = path.name not in lessons and get_close_matches(path.name.lower(), lessons, 1)
            if is_slip and path.is_dir() and any(_audio_in(path)):
                raise InputError(f"{path}: {unknown('lesson', path.name, lessons)}")

    def of_lesson(self, lesson: str, beats: Collection[str]) -> dict[str, Listen]:
        """By beat."""
        found: dict[str, Listen] = {}
        seen: dict[str, Path] = {}
        for file in _audio_in(self._folder / lesson):
            beat = file.stem
            if beat not in beats:
                raise InputError(f"{file}: {unknown('beat', beat, beats)}")
            if seen.setdefault(beat, file) != file:
                raise InputError(f"{seen[beat]} and {file} are for the same beat. Remove one.")
            found[beat] = Listen(file.absolute(), file_digest(file))
        return found

    def fits(self, recording: Listen, wording: Wording, notes: list[str]) -> bool:
        """Whether it may be heard with this caption. `notes` hears if the words have changed."""
        entry = self._entry(recording, wording)
        if entry.words == wording.caption:
            return True
        change = wording.change_from(entry.words, entry.basis)
        file = self._folder.joinpath(*recording.file.parts[-2:])
        note = (
            f"{file}: the words have changed. {_FATES[change]}\n"
            f"  then: {entry.words}\n  now:  {wording.caption}"
        )
        if note not in notes:
            notes.append(note)
        return change == "wording"

    def _entry(self, recording: Listen, wording: Wording) -> _Entry:
        """What the ledger says of it. A new recording is taken to be of the present words."""
        # Read afresh, since another dataset of this run may just have used the same recordings.
        entries = self._read_ledger()
        name = f"{recording.file.parent.name}/{recording.file.stem}"
        entry = entries.get(name)
        if entry is None or entry.sha256 != recording.content:
            entry = _Entry(recording.content, wording.caption, wording.basis_of(wording.caption))
            self._write_ledger(entries | {name: entry})
        elif entry.basis is None and (basis := wording.basis_of(entry.words)):
            entry = _Entry(entry.sha256, entry.words, basis)
            with suppress(OSError):  # a folder that cannot be written is judged anew each time
                self._write_ledger(entries | {name: entry})
        return entry

    def _read_ledger(self) -> dict[str, _Entry]:
        if not self._file.exists():
            return {}
        try:
            text = self._file.read_text("utf-8-sig")
            if msgspec.json.decode(text, type=_Versioned).version > VERSION:
                raise InputError(f"{self._file} is from a later Lossreel. Upgrade to read it.")
            return msgspec.json.decode(text, type=_Ledger).recordings
        except (msgspec.DecodeError, ValueError) as error:
            raise InputError(f"{self._file} is damaged: {error}. Mend or remove it.") from error

    def _write_ledger(self, entries: dict[str, _Entry]) -> None:
        ledger = _Ledger(VERSION, dict(sorted(entries.items())))
        with replacing(self._file) as draft:
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(ledger)) + b"\n")


def _audio_in(folder: Path) -> Iterator[Path]:
    return (path for path in sorted(folder.glob("[!.]*")) if path.suffix.lower() in AUDIO)
