"""Piper's voices, by name from Hugging Face or by path."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import numpy as np
from numpy.typing import NDArray

from lossreel.console import notice
from lossreel.narration.phonemizers import provide_phonemizer, resources_folder
from lossreel.user_paths import user_path
from lossreel.work.keys import digest, file_digest
from scenes.kit.errors import InputError

if TYPE_CHECKING:
    from piper import PiperVoice

REPOSITORY = "rhasspy/piper-voices"
EXAMPLE = "en_US-ljspeech-medium"
_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)")
_SENTENCE_GAP = 0.25  # seconds
_SLOWER, _STEADIER = 1.1, 0.55  # than the voice's own manner; fewer terms are then misheard


class _Espeak(msgspec.Struct):
    voice: str


class _Settings(msgspec.Struct):
    espeak: _Espeak
    phoneme_type: str = "espeak"


@dataclass(frozen=True)
class Voice:
    """`key` stands for the contents of its two files."""

    model: Path
    settings: Path
    language: str
    key: str

    @classmethod
    def find(cls, name: str) -> "Voice":
        if not find_spec("piper"):
            raise InputError("--voice needs Piper. Install Lossreel's `voice` extra, or use ./run.")
        if found := _NAME.fullmatch(name):
            remote = f"{found[2]}/{found[1]}/{found[3]}/{found[4]}/{name}.onnx"
            settings = _download(f"{remote}.json", name)
        elif name.endswith(".onnx"):
            settings = user_path(f"{name}.json")
        else:
            raise InputError(f"--voice takes a name like {EXAMPLE} or a .onnx file, not {name!r}.")
        try:
            about = msgspec.json.decode(settings.read_bytes(), type=_Settings)
            provide_phonemizer(about.phoneme_type, name)  # before the model, which is large
            model = _download(remote, name) if found else user_path(name)
            key = digest(file_digest(model), file_digest(settings))
        except OSError as error:
            raise InputError(f"{error.filename}: {error.strerror}") from error
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise InputError(f"{settings} is not the settings file of a Piper voice.") from error
        return cls(model.absolute(), settings.absolute(), about.espeak.voice, key)

    def say(self, text: str) -> tuple[NDArray[np.float32], int]:
        """The samples and their rate."""
        from piper import SynthesisConfig

        piper = _loaded(self)
        rate = piper.config.sample_rate
        # Piper clips at full scale, and its own normalising makes each sentence reach it.
        manner = SynthesisConfig(
            length_scale=_SLOWER * piper.config.length_scale,
            noise_scale=_STEADIER * piper.config.noise_scale,
            normalize_audio=False,
            volume=0.5,
        )
        gap = np.zeros(round(_SENTENCE_GAP * rate), np.float32)
        # Piper does not see the end of a sentence that ends in phonemes.
        chunks = (
            c for part in re.split(r"(?<=[.?!]\]\]) ", text) for c in piper.synthesize(part, manner)
        )
        try:
            sentences = [chunk.audio_float_array for chunk in chunks]
        except Exception as error:  # each language has a library, and exceptions, of its own
            raise InputError(f"the voice {self.model.name} cannot speak: {error}") from error
        if not sentences:
            raise InputError(f"the voice finds nothing to say in {text!r}.")
        return np.concatenate([part for each in sentences for part in (gap, each)][1:]), rate


@lru_cache(maxsize=1)
def _loaded(voice: Voice) -> "PiperVoice":
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # each core has a worker of its own
    try:
        config = PiperConfig.from_dict(json.loads(voice.settings.read_bytes()))
        session = onnxruntime.InferenceSession(voice.model, options, ["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's exceptions share no base
        raise InputError(f"{voice.model} is not a Piper voice: {error}") from error
    return PiperVoice(session, config, download_dir=resources_folder())


def _download(file: str, name: str) -> Path:
    """Once a file is on this machine, the network is not asked again."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(kept := try_to_load_from_cache(REPOSITORY, file), str):
        return Path(kept)
    notice(f"Downloading {Path(file).name} from {REPOSITORY} on Hugging Face")
    try:
        return Path(hf_hub_download(REPOSITORY, file))
    except Exception as error:  # the hub's exceptions and its HTTP client's share no base
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"cannot download the voice {name!r}: {cause}\n"
            f"Check the name against {REPOSITORY}, or give the path of a .onnx file."
        ) from error
