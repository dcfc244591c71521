"""Parts of lessons, GIFs of other shapes, figures, and the Python API."""

import base64
import gc
import io
import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from pypdf import PdfReader

import lossreel
import mathcore as mc
from lossreel.outputs.figures import draw_figure
from lossreel.script import Script
from scenes.kit.theme import Theme
from tests import running
from tests.running import HOSTILE, decoded, video_packets, write_brief_lesson
from tests.wild import wild_dataset

FIGURE_WORDS = Script().other_words("figures")


@pytest.mark.slow
def test_beats_pick_what_every_file_shows(tmp_path):
    arguments = "render", "squares", "--quality", "low", "--format", "mp4"
    running.lossreel(tmp_path, *arguments, "--out", "whole")
    running.lossreel(tmp_path, *arguments, "--beats", "best,error..square")
    whole, clip = (
        json.loads((tmp_path / f"{f}/squares.json").read_text()) for f in ("whole", "out")
    )
    assert [beat["beat"] for beat in clip["timeline"]] == ["error", "square", "best"]
    packets = video_packets(tmp_path / "whole/squares.mp4")
    assert video_packets(tmp_path / "out/squares.mp4") == [
        packet
        for beat in whole["timeline"]
        if beat["beat"] in ("error", "square", "best")
        for packet in packets[round(beat["start"] * 15) : round(beat["end"] * 15)]
    ]
    assert clip["alt"] != whole["alt"]


@pytest.mark.parametrize(("plays", "repeats"), [(0, 0), (1, None), (3, 2)])
def test_width_and_loop_shape_a_gif(tmp_path, plays, repeats):
    options = "--format", "gif", "--width", 333, "--loop", plays, "--beats", "back"
    running.lossreel(tmp_path, "render", write_brief_lesson(tmp_path), *options)
    with Image.open(tmp_path / "out/brief.gif") as image:
        assert (image.size, image.info.get("loop")) == ((333, 187), repeats)
        blue = [np.asarray(f.convert("RGB"))[93, :, 2] > 200 for f in ImageSequence.Iterator(image)]
    first, last = (np.flatnonzero(row).mean() for row in (blue[0], blue[-1]))
    assert first == pytest.approx(166 + 3 * 187 / 8, abs=2)
    # Only an endless GIF fades back to its first frame.
    assert last == pytest.approx(166 if plays else first, abs=2)


def curve(svg, name):
    (path,) = ElementTree.fromstring(svg).iterfind(f".//*[@id='{name}']/{{*}}path")
    return np.array(re.findall(r"-?[\d.]+", path.get("d")), float).reshape(-1, 2), path.get("style")


def test_the_drag_figure_draws_the_three_slopes_in_the_theme():
    theme = Theme.built_in("light")
    parts = draw_figure("outlier", mc.built_in("eleven"), 3, theme, FIGURE_WORDS)
    rises = {}
    for role in ("mse", "huber", "mae"):
        points, style = curve(parts["svg"], role)
        assert getattr(theme.colors, role) in style
        rises[role] = points[0, 1] - points[-1, 1]
    top = mc.Drag.visible(mc.built_in("eleven"), 3).top
    assert rises["mae"] == pytest.approx(0, abs=1e-3)
    assert rises["huber"] / rises["mse"] == pytest.approx(0.187 / (top / 22), rel=0.01)
    assert re.search(r"Huber from 0\.50+ to 0\.6(9|87)", parts["alt"])


def test_the_penalty_figure_charges_9_3_and_2_5_at_its_edge():
    svg = draw_figure("penalties", mc.built_in("five"), 1, Theme.built_in(), FIGURE_WORDS)["svg"]
    heights = np.array([np.ptp(curve(svg, role)[0][:, 1]) for role in ("mse", "mae", "huber")])
    assert 9 * heights / heights[0] == pytest.approx([9, 3, 2.5], rel=0.01)


@pytest.mark.parametrize("lesson", ["bowl", "outlier"])
@pytest.mark.parametrize("seed", range(3))
def test_figures_take_wild_data_and_keep_names_as_text(lesson, seed):
    wild = wild_dataset(seed)
    data = mc.Dataset.of(wild.x, wild.y, x_name=r"$\frac$", y_name=HOSTILE)
    parts = draw_figure(lesson, data, data.huber_delta(), Theme.built_in(), FIGURE_WORDS)
    assert f"{HOSTILE} against $\\frac$" in "".join(ElementTree.fromstring(parts["svg"]).itertext())
    assert HOSTILE in PdfReader(io.BytesIO(parts["pdf"])).pages[0].extract_text()


def test_the_api_takes_arrays_and_plays_in_a_notebook(tmp_path):
    x, y = np.arange(6)[:, None], [1, 3, 2, 5, 4, 7]
    result = lossreel.render("squares", x=x, y=y, y_name=HOSTILE, quality="low")
    assert result.facts["best_mse"] == pytest.approx(mc.fit(range(6), y).cost)
    assert HOSTILE in result.alt
    page = result._repr_html_()
    assert "<b>" not in page
    video = base64.b64decode(re.search(r'data:video/mp4;base64,([^"]+)', page)[1])
    assert sum(1 for _ in decoded(io.BytesIO(video))) > 40 * 15
    assert result.save(tmp_path / "kept.mp4").read_bytes() == video
    folder = result.files["mp4"].parent
    del result
    gc.collect()
    assert not folder.exists()


def test_the_api_keeps_an_edited_file_unless_it_is_forced(tmp_path):
    lesson = write_brief_lesson(tmp_path)
    options = {"formats": ("vtt",), "theme": ["light"], "delta": np.float32(2), "out": tmp_path}
    captions = lossreel.render(lesson, **options).files["vtt"]
    captions.write_text("mine")
    with pytest.raises(lossreel.InputError, match=r"brief\.vtt: it has been edited"):
        lossreel.render(lesson, **options)
    assert captions.read_text() == "mine"
    assert lossreel.render(lesson, **options, force=True).facts["delta"] == "2.0"
    assert "The dot goes right." in captions.read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"x": [1, 2, 3]}, "both x and y"),
        ({"x": [1, 2, 3], "y": [1, 2]}, "3"),
        ({"x": [1, 2, 3], "y": [1, np.nan, 2]}, "y"),
        ({"theme": "ligth"}, "Did you mean 'light'"),
        ({"theme": "dark,light"}, "one theme"),
        ({"theme": ["dark", "light"]}, "one theme"),
        ({"theme": 3}, "theme: Expected"),
        ({"delta": "wide"}, "delta: Expected"),
        ({"formats": None}, "formats: Expected"),
        ({"beats": [1]}, "beats"),
        ({"script": b"words.toml"}, "script: Expected"),
        ({"out": 7}, "out: Expected"),
    ],
)
def test_the_api_names_a_mistake(arguments, cause):
    with pytest.raises(lossreel.InputError, match=cause):
        lossreel.render("squares", **arguments)
