"""Real files, decoded."""

import html
import json
from fractions import Fraction

import av
import manim as m
import numpy as np
import pytest
from PIL import Image, ImageSequence

import lossreel
from benchmarks.fidelity import CAREFUL, gif_fidelity
from lossreel.engine.codecs import still_packets
from lossreel.engine.filming import SegmentRecorder
from lossreel.engine.renderer import record
from lossreel.lessons import scene_of
from lossreel.outputs.atomic import replacing
from lossreel.outputs.captions import as_srt, as_vtt
from lossreel.outputs.gif import GifRecorder, write_gif
from lossreel.outputs.video import Shot, VideoFile
from lossreel.quality import GIF_QUALITY, QUALITIES
from lossreel.timeline import Cue, Timeline
from scenes.kit.context import Beat, Context
from scenes.kit.lesson import Lesson
from scenes.kit.theme import COLOR_ROLES, Theme, channels
from scenes.kit.words import Words
from tests.running import decoded, subtitles
from tests.watching import SQUARES_FIRST, watch

LOW = QUALITIES["low"]
MOVING_FRAMES = (1, 14, 15, 16, 17, 31, 60, 77)


def filmed(scene, folder, quality, codec="h264", context=None):
    beats, path = {}, folder / "clip"
    with SegmentRecorder(codec, quality, beats.__setitem__) as recorder:
        timeline = record(scene, context or Context(), quality, [recorder])
    shots = (Shot(*beats[number], cue.frames) for number, cue in enumerate(timeline.cues))
    VideoFile(codec, quality, still_packets(codec, quality)).write(path, shots)
    return path


@pytest.fixture(scope="module")
def squares(tmp_path_factory):
    return lossreel.render("squares", quality="low", out=tmp_path_factory.mktemp("out")).files


def test_the_mp4_is_tagged_constant_rate_high_profile_and_starts_fast(squares):
    with av.open(squares["mp4"]) as container:
        stream = container.streams.video[0]
        codec = stream.codec_context
        assert (codec.name, codec.profile, codec.pix_fmt) == ("h264", "High", "yuv420p")
        assert (codec.colorspace, codec.color_primaries, codec.color_trc) == (1, 1, 1)
        assert (codec.width, codec.height, stream.average_rate) == LOW
        times = [p.pts * p.time_base for p in container.demux(stream) if p.size]
    assert times == [Fraction(index, LOW.fps) for index in range(len(times))]
    data = squares["mp4"].read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


def test_each_beat_starts_on_a_keyframe_and_rests_on_its_exact_final_frame(squares):
    finals = {}
    watch(
        "squares",
        lambda f: finals.update({f.beat: f.pixels[..., :3].copy()}),
        moving=False,
        quality=LOW,
    )
    report, frames = json.loads(squares["json"].read_text()), list(decoded(squares["mp4"]))
    assert len(frames) == round(report["duration"] * LOW.fps)
    for entry in report["timeline"]:
        start, rest, end = (round(entry[key] * LOW.fps) for key in ("start", "rest", "end"))
        keyframes = [index for index in range(start, end) if frames[index].key_frame]
        assert keyframes == list(range(start, rest + 1, LOW.fps))
        held = frames[rest].to_ndarray()
        assert all(np.array_equal(frame.to_ndarray(), held) for frame in frames[rest:end])
        picture = frames[rest].to_ndarray(format="rgb24", interpolation=CAREFUL).astype(float)
        assert np.mean((picture - finals[entry["beat"]]) ** 2) < 40
    with Image.open(squares["png"]) as poster:
        assert np.mean((np.asarray(poster, dtype=float) - finals["average"]) ** 2) < 0.1


def test_json_and_captions_agree_with_the_lesson(squares):
    report = json.loads(squares["json"].read_text())
    assert report["facts"]["best_mse"] == pytest.approx(0.48)
    assert "to 0.48" in report["alt"]
    cues = subtitles(squares["vtt"])
    for entry in report["timeline"]:
        inside = [cue for cue in cues if entry["start"] <= cue[0] < entry["end"]]
        assert " ".join(text for *_, text in inside).replace("\n", " ") == entry["caption"]
        assert inside[0][0] == pytest.approx(entry["start"])
        assert inside[-1][1] == pytest.approx(entry["end"])


class Swatches(m.Scene):
    """The theme's colours, then rests that begin at many different frame numbers."""

    colors = tuple(getattr(Theme.built_in().colors, role) for role in COLOR_ROLES)

    def construct(self):
        for index, color in enumerate(self.colors):
            self.add(m.Square(1, stroke_width=0).set_fill(color, 1).shift(m.RIGHT * (index - 4)))
        dot = m.Dot(m.UP * 2)
        for frames in MOVING_FRAMES:
            self.play(dot.animate.shift(m.RIGHT / 3), run_time=frames / m.config.frame_rate)
            self.wait(40 / m.config.frame_rate)


@pytest.mark.parametrize(
    "quality", ["low", "medium", "high", pytest.param("4k", marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("codec", ["h264", "vp9"])
def test_rests_decode_exactly_and_colours_survive_at_every_size(codec, quality, tmp_path):
    size = QUALITIES[quality]
    frames, index = decoded(filmed(Swatches, tmp_path, size, codec)), 0
    for moving in MOVING_FRAMES:
        for index, frame in zip(range(moving + 40), frames, strict=False):
            if index == moving:
                held = frame.to_ndarray()
            assert index < moving or np.array_equal(frame.to_ndarray(), held)
        assert index == moving + 39
    assert next(frames, None) is None
    assert (frame.colorspace, frame.color_primaries, frame.color_trc) == (1, 1, 1)
    row = frame.to_ndarray(format="rgb24", interpolation=CAREFUL)[size.height // 2]
    for index, color in enumerate(Swatches.colors):
        pixel = row[round(size.width / 2 + (index - 4) * size.height / 8)]
        assert pixel.tolist() == pytest.approx(channels(color), abs=2)


def test_a_faded_heading_leaves_no_ghost_in_the_video(tmp_path):
    class Retitled(Lesson):
        def construct(self):
            for name in ("long", "short"):
                with self.beat(name):
                    pass

    beats = {
        "long": {"heading": "A heading that runs across most of the frame"},
        "short": {"heading": "A"},
    }
    context = Context(words=Words({"beats": beats}))
    for frame in decoded(filmed(Retitled, tmp_path, QUALITIES["high"], context=context)):
        vacated = frame.to_ndarray()[40:140, 300:]
    # The quantiser leaves a speck or two. Lettering that lingers is hundreds of pixels.
    assert np.count_nonzero(np.abs(vacated - np.median(vacated)) > 3) <= 10


@pytest.mark.parametrize("lesson", SQUARES_FIRST)
@pytest.mark.parametrize("theme", ["dark", pytest.param("light", marks=pytest.mark.slow)])
def test_gifs_are_small_faithful_and_loop(lesson, theme, tmp_path):
    scene, context = scene_of(lesson), Context(theme=Theme.built_in(theme))
    gif, recorder = tmp_path / "clip.gif", GifRecorder(scene.highlight)
    record(scene, context, GIF_QUALITY, [recorder])
    with gif.open("wb") as file:
        write_gif(file, recorder, context.theme.colors)
    decibels, exact_background = gif_fidelity(gif, scene, context)
    assert gif.stat().st_size <= (1_000_000 if lesson in ("squares", "outlier") else 2_000_000)
    assert decibels >= 45
    assert exact_background
    with Image.open(gif) as image:
        assert (image.size, image.info["loop"]) == ((800, 450), 0)
        first = np.asarray(image.convert("RGB"), dtype=np.float32)
        delays, distances = [], []
        for frame in ImageSequence.Iterator(image):
            delays.append(frame.info["duration"])
            distances.append(np.square(np.asarray(frame.convert("RGB")) - first).mean() ** 0.5)
    assert 6000 <= sum(delays) <= 15000
    assert min(delays) >= 20
    assert delays[0] >= 1000
    assert distances[-1] < 0.25 * max(distances)


def test_a_callers_text_cannot_become_caption_markup(tmp_path):
    words = "a <b> & c --> d " + "x" * 100
    timeline = Timeline(10, (Cue(Beat("a", 1, caption=words), 0, 90),))
    (tmp_path / "a.vtt").write_text(as_vtt(timeline))
    with av.open(tmp_path / "a.vtt") as container:
        text = "".join(bytes(packet).decode() for packet in container.demux())
    assert "<" not in text
    assert "".join(html.unescape(text).split()) == "".join(words.split())


def test_a_subrip_player_shows_markup_as_it_was_typed(tmp_path):
    words = "a <b>b</b> {x} <i>"
    timeline = Timeline(10, (Cue(Beat("a", 1, caption=words), 0, 90),))
    (tmp_path / "a.srt").write_text(as_srt(timeline), "utf-8")
    with av.open(tmp_path / "a.srt") as container:
        (shown,) = next(container.demux()).decode()
    assert shown.ass.decode().replace("\u2060", "").replace("\\", "").endswith(words)


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    target = tmp_path / "a.mp4"
    target.write_text("old")
    with pytest.raises(OSError, match="full"), replacing(target) as draft:
        draft.write_text("half")
        raise OSError("disk full")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.mp4", "old")]
