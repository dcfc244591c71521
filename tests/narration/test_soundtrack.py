"""Recordings and Piper, heard in the finished files."""

import hashlib
import json
import wave

import av
import numpy as np
import pytest
from scipy import signal

from lossreel.reels import SPEECH_AT
from tests.running import (
    BRIEF_LESSON,
    BRIEF_WORDS,
    lossreel,
    sound,
    subtitles,
    write_brief_lesson,
)

RATE = 48_000
LOW = "--quality", "low"
VOICE = "--voice", "en_US-ljspeech-medium"


def record_tone(path, seconds, level=0.05, rate=44_100):
    path.parent.mkdir(parents=True, exist_ok=True)
    tone = level * np.sin(2 * np.pi * 440 * np.arange(round(seconds * rate)) / rate)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((tone * 32767).astype("<i2").tobytes())


def lufs(channels):
    """ITU-R BS.1770 at 48 kHz, worked out apart from the meter that Lossreel uses."""
    shelf = [1.53512486, -2.69169619, 1.19839281, 1, -1.69065929, 0.73248077]
    high_pass = [1, -2, 1, 1, -1.99004745, 0.99007225]
    power = np.square(signal.sosfilt([shelf, high_pass], channels)).sum(axis=0)
    tenths = power[: len(power) // 4800 * 4800].reshape(-1, 4800).mean(axis=1)
    blocks = np.convolve(tenths, np.ones(4) / 4, "valid")
    blocks = blocks[blocks > 10 ** (-6.931)]
    return -0.691 + 10 * np.log10(blocks[blocks > blocks.mean() / 10].mean())


def bursts(file):
    """When each stretch of sound begins and ends."""
    channels, start = sound(file)
    loud = np.flatnonzero(np.abs(channels[0]) > 0.01)
    gaps = np.flatnonzero(np.diff(loud) > 0.6 * RATE)
    return start + np.c_[loud[np.r_[0, gaps + 1]], loud[np.r_[gaps, -1]]] / RATE


def beats(file):
    return json.loads(file.read_text("utf-8"))["timeline"]


@pytest.mark.slow
def test_sound_is_in_step_to_the_end_of_a_long_film(tmp_path):
    long = BRIEF_LESSON.replace('("back", 0.0)):', '("back", 0.0)) * 15:').replace("1.2", "0.2")
    lesson = write_brief_lesson(tmp_path, long, BRIEF_WORDS.replace(" }", ", pause = 20.2 }"))
    record_tone(tmp_path / "voice/brief/right.wav", 0.7)
    record_tone(tmp_path / "voice/brief/back.wav", 3.3, level=0.9)
    lossreel(tmp_path, "course", lesson, *LOW, "--recordings", "voice")
    with av.open(tmp_path / "out/course.mp4") as container:
        video, audio = container.streams.video[0], container.streams.audio[0]
        assert (audio.codec.name, audio.rate, audio.channels) == ("aac", RATE, 2)
        seconds = video.duration * video.time_base
        assert float(audio.duration * audio.time_base) == pytest.approx(seconds, abs=0.05)
    assert seconds > 600
    starts = np.array([start for start, *_ in subtitles(tmp_path / "out/course.vtt")])
    heard = bursts(tmp_path / "out/course.mp4")
    assert heard[:, 0] == pytest.approx(starts + SPEECH_AT, abs=1 / 60)
    assert np.ptp(heard, axis=1) == pytest.approx([0.7, 3.3] * 15, abs=0.02)


@pytest.mark.parametrize("kind", ["mp4", "webm"])
def test_a_beat_waits_for_its_recording_at_an_even_loudness(tmp_path, kind):
    record_tone(tmp_path / "voice/brief/right.wav", 6, level=0.01)
    record_tone(tmp_path / "voice/brief/back.WAV", 1, level=0.99, rate=8000)
    options = "--recordings", "voice", "--format", kind
    lossreel(tmp_path, "render", write_brief_lesson(tmp_path), *LOW, *options)
    file, timeline = tmp_path / f"out/brief.{kind}", beats(tmp_path / "out/brief.json")
    for beat, (start, end) in zip(timeline, bursts(file), strict=True):
        assert start == pytest.approx(beat["start"] + SPEECH_AT, abs=1 / 60)
        assert end < beat["end"] - 0.4
        assert lufs(sound(file)[0][:, int(start * RATE) : int(end * RATE)]) == pytest.approx(
            -16, abs=0.5
        )


@pytest.mark.slow
def test_changed_words_are_reported_and_changed_numbers_are_not_heard(tmp_path):
    def render(*options):
        fixed = "brief.py", *LOW, "--format", "mp4", "--recordings", "voice"
        return lossreel(tmp_path, "render", *fixed, *options).stdout

    write_brief_lesson(tmp_path)
    for beat in ("right", "back"):
        record_tone(tmp_path / f"voice/brief/{beat}.wav", 1)
    assert "changed" not in render()

    write_brief_lesson(tmp_path, words=BRIEF_WORDS.replace("goes right", "moves right"))
    told = render("--data", "five-broken")
    assert "right.wav: the words have changed. It is still used.\n  then: The dot goes" in told
    assert "back.wav: the words have changed. Its numbers differ" in told
    assert "brief is silent, with no recording, in: back" in told
    assert len(bursts(tmp_path / "out/brief.mp4")) == 1

    record_tone(tmp_path / "voice/brief/back.wav", 1.5)
    assert "back.wav" not in render("--data", "five-broken")
    assert len(bursts(tmp_path / "out/brief.mp4")) == 2


def test_a_stored_ledger_of_version_1_is_still_read(tmp_path):
    record_tone(tmp_path / "voice/brief/back.wav", 1)
    content = hashlib.sha256((tmp_path / "voice/brief/back.wav").read_bytes()).hexdigest()
    entry = {"brief/back": {"sha256": content, "words": "The last y is 9."}}
    (tmp_path / "voice/recorded-words.json").write_text(
        json.dumps({"version": 1, "recordings": entry})
    )
    options = "--format", "json", "--recordings", "voice"
    done = lossreel(tmp_path, "render", write_brief_lesson(tmp_path), *options)
    assert "then: The last y is 9." in done.stdout


def test_one_recording_is_not_heard_over_two_datasets(tmp_path):
    write_brief_lesson(tmp_path)
    record_tone(tmp_path / "voice/brief/back.wav", 1)
    (tmp_path / "lossreel.toml").write_text(
        'lessons = "brief.py"\nformats = "json"\nrecordings = "voice"\n'
        'datasets = { a.data = "five", b.data = "five-broken" }'
    )
    assert "Its numbers differ" in lossreel(tmp_path, "build").stdout


@pytest.mark.parametrize(
    ("file", "level", "cause"),
    [
        ("squares/shrnk.wav", 0.1, "Did you mean 'shrink'"),
        ("sqares/shrink.wav", 0.1, "Did you mean 'squares'"),
        ("shrink.wav", 0.1, "belongs to no lesson"),
        ("squares/shrink.wav", 0, "shrink.wav is silent"),
        ("squares/shrink.mp3", None, "shrink.mp3 is not an audio file"),
    ],
)
def test_a_bad_recording_is_named(tmp_path, file, level, cause):
    record_tone(tmp_path / "voice" / file, 1, level or 0)
    if level is None:
        (tmp_path / "voice" / file).write_text("not sound")
    done = lossreel(tmp_path, "course", "squares", "--recordings", "voice", status=2)
    assert cause in done.stderr


@pytest.mark.slow
def test_piper_speaks_every_beat_loud_enough_and_the_same_the_next_time(tmp_path):
    lossreel(tmp_path, "render", "penalties", *LOW, "--format", "mp4", *VOICE)
    channels, _ = sound(tmp_path / "out/penalties.mp4")
    assert lufs(channels) == pytest.approx(-16, abs=0.7)
    assert np.abs(channels).max() < 10 ** (-1 / 20)
    timeline = beats(tmp_path / "out/penalties.json")
    for beat in timeline:
        own = np.abs(channels[0, round(beat["start"] * RATE) : round(beat["end"] * RATE)])
        assert (own > 0.01).sum() > RATE * len(beat["caption"]) / 60
        assert own[-RATE // 3 :].max() < 0.01

    offline = {"HF_HUB_OFFLINE": "1"}
    lossreel(tmp_path, "course", "penalties", *LOW, *VOICE, **offline)
    again = bursts(tmp_path / "out/course.mp4") - subtitles(tmp_path / "out/course.vtt")[0][0]
    assert again == pytest.approx(bursts(tmp_path / "out/penalties.mp4"), abs=0.03)


@pytest.mark.slow
def test_a_voice_may_be_a_path_and_a_bad_one_is_named(tmp_path):
    from lossreel.narration.voices import Voice

    voice, lesson = Voice.find(VOICE[1]), write_brief_lesson(tmp_path)
    lossreel(tmp_path, "render", lesson, *LOW, "--format", "mp4", "--voice", voice.model)
    assert len(bursts(tmp_path / "out/brief.mp4")) == 2
    (tmp_path / "bad.onnx").write_text("not a model")
    (tmp_path / "bad.onnx.json").write_bytes(voice.settings.read_bytes())
    for name, cause in (
        ("bad.onnx", "is not a Piper voice"),
        ("gone.onnx", "No such file"),
        ("ljspeech", "a name like"),
        ("en_US-nobody-low", "cannot download"),
    ):
        done = lossreel(tmp_path, "course", lesson, "--voice", name, status=2, HF_HUB_OFFLINE="1")
        assert cause in done.stderr
