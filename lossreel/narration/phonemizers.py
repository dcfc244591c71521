"""What Piper needs beyond itself to pronounce Chinese, Japanese and Thai."""

import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from lossreel.console import notice
from scenes.kit.errors import InputError

# By a voice's phoneme_type: the extra of piper-tts, and the modules that Piper imports from it.
_EXTRAS = {
    "pinyin": ("zh", ("g2pw", "sentence_stream", "transformers", "unicode_rbnf")),
    "japanese": ("ja", ("pyopenjtalk",)),
    "thai": ("th", ("tltk", "unicode_rbnf")),
}


def provide_phonemizer(kind: str, voice: str) -> None:
    """Refuse a voice whose extra is not installed, and fetch what else it needs."""
    extra, modules = _EXTRAS.get(kind, ("", ()))
    if not all(map(find_spec, modules)):
        raise InputError(
            f"the voice {voice} needs Piper's `{extra}` extra. Install it with:\n"
            f'{sys.executable} -m pip install "piper-tts[{extra}]"'
        )
    if kind == "pinyin":
        _download_chinese_model()


def resources_folder() -> Path:
    """In the cache that holds the voices. Left to itself, Piper uses the current folder."""
    from huggingface_hub.constants import HF_ASSETS_CACHE

    return Path(HF_ASSETS_CACHE, "lossreel")


def _download_chinese_model() -> None:
    """Here and whole, or each worker would unpack it over the others."""
    folder = resources_folder() / "g2pW"
    if folder.is_dir():
        return
    notice(f"Downloading Piper's model of Chinese pronunciation to {folder}")
    try:
        from piper.phonemize_chinese import download_model

        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            download_model(draft := Path(scratch, folder.name))
            draft.rename(folder)
    except Exception as error:  # the network's, the archive's and the disk's share no base
        raise InputError(f"cannot download the model of Chinese pronunciation: {error}") from error
