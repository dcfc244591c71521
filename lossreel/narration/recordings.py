"""The instructor's recordings, `FOLDER/LESSON/BEAT.wav`, and the words that each was made for."""

import json
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path

import msgspec

from lossreel.narration.speech import Listen
from lossreel.outputs.atomic import replacing
from lossreel.work.keys import file_digest
from scenes.catalog import LESSONS
from scenes.kit.errors import InputError, unknown

AUDIO = (".aac", ".aif", ".aiff", ".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus", ".wav", ".webm")
LEDGER = "recorded-words.json"
VERSION = 1
_NUMBER = re.compile(r"[−-]?\d(?:[\d.,]*\d)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?")


class _Ledger(msgspec.Struct):
    """By LESSON/BEAT, the SHA-256 of a recording and the beat's words when it was first used."""

    version: int
    recordings: dict[str, dict[str, str]]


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

    def of_lesson(
        self, lesson: str, words: Mapping[str, str], notes: list[str]
    ) -> dict[str, Listen]:
        """By beat. `words` has each beat's caption; `notes` hears of those that have changed."""
        found: dict[str, Listen] = {}
        seen: dict[str, Path] = {}
        # Read afresh, since another dataset of this run may just have used the same recordings.
        known = self._read_ledger()
        before = dict(known)
        for file in _audio_in(self._folder / lesson):
            beat = file.stem
            if beat not in words:
                raise InputError(f"{file}: {unknown('beat', beat, words)}")
            if seen.setdefault(beat, file) != file:
                raise InputError(f"{seen[beat]} and {file} are for the same beat. Remove one.")
            content, name = file_digest(file), f"{lesson}/{beat}"
            if known.get(name, {}).get("sha256") != content:
                known[name] = {"sha256": content, "words": words[beat]}
            then, now = known[name].get("words", ""), words[beat]
            # Reworded prose is still true, but a recording must not contradict the screen.
            usable = not {*_NUMBER.findall(then)} - {*_NUMBER.findall(now)}
            if then != now:
                fate = "It is still used." if usable else "Its numbers differ, so it is left out."
                notes.append(
                    f"{file}: the words have changed. {fate}\n  then: {then}\n  now:  {now}"
                )
            if usable:
                found[beat] = Listen(file.absolute(), content)
        if known != before:
            ledger = {"version": VERSION, "recordings": dict(sorted(known.items()))}
            with replacing(self._file) as draft:
                draft.write_text(json.dumps(ledger, indent=2, ensure_ascii=False) + "\n", "utf-8")
        return found

    def _read_ledger(self) -> dict[str, dict[str, str]]:
        if not self._file.exists():
            return {}
        try:
            ledger = msgspec.json.decode(self._file.read_text("utf-8-sig"), type=_Ledger)
        except (msgspec.DecodeError, ValueError) as error:
            raise InputError(f"{self._file} is damaged: {error}. Mend or remove it.") from error
        if ledger.version > VERSION:
            raise InputError(f"{self._file} is from a later Lossreel. Upgrade to read it.")
        return ledger.recordings


def _audio_in(folder: Path) -> Iterator[Path]:
    return (path for path in sorted(folder.glob("[!.]*")) if path.suffix.lower() in AUDIO)
