"""The tasks that turn one beat's words or recording into sound."""

from abc import abstractmethod
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from lossreel.narration.voices import Voice
from lossreel.work.keys import digest, file_digest
from lossreel.work.task import Keep, Take, Task
from scenes.kit.errors import InputError

if TYPE_CHECKING:
    from lossreel.narration.sound import Samples

LONGEST_RECORDING = 600  # seconds


class Speech(NamedTuple):
    """What a `Speaking` task made. Piper never says a thing twice alike, so `sound` names this."""

    take: Take
    seconds: float
    sound: str

    @classmethod
    def of(cls, take: Take) -> "Speech":
        return cls(take, *take.part("about", tuple[float, str]))


@dataclass(frozen=True)
class _SoundTask(Task):
    @property
    def portable(self) -> bool:
        return False

    def tools(self) -> str:
        """Only this package's code, so that a change to the pictures keeps the speech."""
        return digest([file_digest(p) for p in sorted(Path(__file__).parent.glob("*.py"))])


@dataclass(frozen=True)
class Speaking(_SoundTask):
    @abstractmethod
    def samples(self) -> "Samples":
        """One channel at 48 kHz."""

    def make(self, keep: Keep) -> None:
        from lossreel.narration.sound import RATE

        samples = self.samples()
        peak = np.abs(samples).max()
        stored = np.round(samples * (32767 / peak)).astype("<i2").tobytes()
        keep("samples", stored)
        keep("about", (len(samples) / RATE, digest(stored)))


@dataclass(frozen=True)
class Say(Speaking):
    text: str
    voice: Voice

    def tools(self) -> str:
        return digest(super().tools(), version("piper-tts"))

    def samples(self) -> "Samples":
        from lossreel.narration.sound import as_frame, mono

        speech, rate = self.voice.say(self.text)
        return mono([as_frame(speech[None], rate)])


@dataclass(frozen=True)
class Listen(Speaking):
    file: Path = field(compare=False)
    content: str

    def samples(self) -> "Samples":
        import av

        from lossreel.narration.sound import SILENT, loudness, mono

        try:
            with av.open(self.file) as container:
                if (container.duration or 0) > LONGEST_RECORDING * av.time_base:
                    raise InputError(f"{self.file} is over {LONGEST_RECORDING} s long.")
                samples = mono(container.decode(audio=0))
        except (av.FFmpegError, IndexError, ValueError) as error:
            raise InputError(f"{self.file} is not an audio file that can be read.") from error
        if loudness(samples) <= SILENT:
            raise InputError(f"{self.file} is silent. Record it again, or remove it.")
        return samples


@dataclass(frozen=True)
class Master(_SoundTask):
    """Its one part is the `packets`."""

    speech: Speech = field(compare=False)
    sound: str
    codec: Literal["aac", "libopus"]

    def tools(self) -> str:
        return digest(super().tools(), version("av"))

    def make(self, keep: Keep) -> None:
        from lossreel.narration.sound import mastered

        stored = np.frombuffer(self.speech.take.part("samples", bytes), "<i2")
        keep("packets", mastered(stored / np.float32(32768), self.codec))
