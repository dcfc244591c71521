"""Voices that need one of Piper's extras. Stand-ins play the extras and their download."""

import json
import sys
from types import SimpleNamespace

import pytest

from lossreel.narration import phonemizers
from lossreel.narration.voices import EXAMPLE, Voice, _loaded
from scenes.kit.errors import InputError

pytestmark = pytest.mark.slow  # Piper is installed only with --full


def voice_like_the_example(folder, **changes):
    example = Voice.find(EXAMPLE)
    (folder / "other.onnx").symlink_to(example.model)
    settings = json.loads(example.settings.read_bytes()) | changes
    (folder / "other.onnx.json").write_text(json.dumps(settings))
    return str(folder / "other.onnx")


@pytest.mark.parametrize(("kind", "extra"), [("pinyin", "zh"), ("japanese", "ja"), ("thai", "th")])
def test_a_missing_extra_is_named_with_its_command(tmp_path, kind, extra):
    with pytest.raises(InputError, match=rf'-m pip install "piper-tts\[{extra}\]"'):
        Voice.find(voice_like_the_example(tmp_path, phoneme_type=kind))


@pytest.mark.parametrize("changes", [{"phoneme_type": "unheard"}, {"espeak": {"voice": "unheard"}}])
def test_a_language_that_piper_lacks_is_no_traceback(tmp_path, changes):
    with pytest.raises(InputError, match=r"other\.onnx.*unheard"):
        Voice.find(voice_like_the_example(tmp_path, **changes)).say("Hello.")


def test_the_chinese_model_arrives_whole_and_once_outside_the_current_folder(tmp_path, monkeypatch):
    name, outcomes = voice_like_the_example(tmp_path, phoneme_type="pinyin"), ["whole", "cut off"]

    def download_model(folder):
        folder.mkdir()
        (folder / "g2pw.onnx").write_text(outcome := outcomes.pop())
        if outcome == "cut off":
            raise ConnectionError(outcome)

    stand_in = SimpleNamespace(download_model=download_model)
    monkeypatch.setitem(sys.modules, "piper.phonemize_chinese", stand_in)
    monkeypatch.setattr(phonemizers, "find_spec", bool)
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path / "assets"))
    with pytest.raises(InputError, match=r"cannot download.*cut off"):
        Voice.find(name)
    Voice.find(name)
    (model,) = (tmp_path / "assets").rglob("*.onnx")
    assert model.read_text() == "whole"
    assert _loaded(Voice.find(name)).download_dir / "g2pW" == model.parent
