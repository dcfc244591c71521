"""talk.html in Chromium, from a file and with no network, against the frames of the videos."""

import io
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from tests.running import HOSTILE

pytestmark = pytest.mark.slow

# Every picture that is put on the stage, as where its dot is and whether it is blank.
SPY = """() => {
    const pen = canvas.getContext("2d"), draw = pen.drawImage;
    const small = new OffscreenCanvas(160, 90).getContext("2d", { willReadFrequently: true });
    window.painted = [];
    pen.drawImage = (...parts) => {
        draw.apply(pen, parts);
        small.drawImage(canvas, 0, 0, 160, 90);
        const pixels = small.getImageData(0, 0, 160, 90).data;
        const blue = [...Array(160).keys()].filter((x) => pixels[4 * (45 * 160 + x) + 2] > 200);
        const isBlank = !pixels.some((level, index) => index % 4 < 3 && level > 99);
        painted.push({ dot: blue[0], isBlank });
    };
}"""


def screen(page):
    page.add_style_tag(content="#bar { visibility: hidden }")
    pixels = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB"), np.int16)
    page.add_style_tag(content="#bar { visibility: visible }")
    return pixels


def settle(page):
    page.wait_for_selector("#stage[data-state=still]", state="attached")


def begun(page):
    page.wait_for_function("canvas.dataset.state === 'playing' && stage.share > 0")


@pytest.fixture
def shows(frame):
    def shows(page, step, share=1):
        settle(page)
        # Browsers smooth the halved colour in their own ways; a wrong frame differs in brightness.
        difference = (screen(page) - frame(step, share)) @ np.array([0.21, 0.72, 0.07])
        assert np.count_nonzero(np.abs(difference) > 24) < 20
        return True

    return shows


@pytest.fixture
def deck(out, open_page):
    def deck(fragment="", **settings):
        page = open_page(out / "talk.html", fragment, **settings)
        settle(page)
        return page

    return deck


def test_every_way_forward_plays_a_step_and_every_way_back_shows_an_ending(deck, shows):
    page = deck(has_touch=True)
    page.evaluate(SPY)
    shows(page, 0)
    press = page.keyboard.press
    forward = (
        lambda: page.mouse.click(600, 300),
        lambda: page.touchscreen.tap(600, 300),
        *(lambda key=key: press(key) for key in ("Space", "ArrowRight", "ArrowDown", "PageDown")),
    )
    for step, control in enumerate(forward, start=1):
        control()
        begun(page)
        control()
        shows(page, step)
    for step, key in zip((5, 4, 3), ("ArrowLeft", "ArrowUp", "PageUp"), strict=True):
        page.evaluate("window.before = painted.length")
        press(key)
        shows(page, step)
        assert page.evaluate("painted.length - before") == 1
    assert not page.evaluate("painted.some((picture) => picture.isBlank)")


def test_back_then_forward_starts_from_the_beginning_with_no_flash_of_the_ending(deck, shows):
    page = deck("#/brief-back")
    shows(page, 1)
    page.evaluate(SPY)
    for pause in (0, 0, 30, 300):
        page.evaluate("painted.length = 0")
        page.keyboard.press("ArrowLeft")
        page.wait_for_timeout(pause)
        page.keyboard.press("ArrowRight")
        begun(page)
        shows(page, 1)
        dot = page.evaluate("painted.map((picture) => picture.dot)")
        assert (dot[0], dot[-1]) == pytest.approx((108, 74), abs=2)
        assert all(later <= earlier for earlier, later in pairwise(dot))
        assert len(set(dot)) > 3


def test_ten_quick_presses_each_way(deck, shows):
    page = deck()
    page.evaluate(SPY)
    for _ in range(10):
        page.keyboard.press("PageDown")
    shows(page, 5)
    for _ in range(10):
        page.keyboard.press("PageUp")
    shows(page, 0)
    assert not page.evaluate("painted.some((picture) => picture.isBlank)")


def test_dragging_and_the_slider_scrub_both_ways_and_r_replays(deck, shows):
    page = deck("#/outlier-follow")
    page.mouse.move(1000, 200)
    page.mouse.down()
    for x, y, share in ((616, 200, 0.5), (1000, 632, 0), (1000, 308, 0.75)):
        page.mouse.move(x, y, steps=4)
        assert page.evaluate("stage.share") == pytest.approx(share)
        shows(page, 4, share + 1e-6)
    page.mouse.up()
    page.get_by_label("Position in this step").fill("0.2")
    shows(page, 4, 0.2)
    page.mouse.move(5, 5)
    page.get_by_text("Next").click()
    shows(page, 4)
    page.keyboard.press("r")
    begun(page)
    assert page.evaluate("stage.share") < 0.9
    shows(page, 4)
    page.mouse.move(9, 9)
    page.get_by_text("Back", exact=True).click()
    shows(page, 3)


def test_the_last_step_can_be_finished_early(deck, shows, steps):
    page = deck("#/outlier-compare")
    page.keyboard.press("r")
    page.keyboard.press("Space")
    assert page.evaluate("stage.share") == 1
    shows(page, len(steps) - 1)


def test_reduced_motion_goes_straight_to_each_ending(deck, shows):
    page = deck(reduced_motion="reduce")
    page.evaluate(SPY)
    page.keyboard.press("Space")
    shows(page, 1)
    assert page.evaluate("painted.length") == 1


def test_the_overview_is_by_lesson_and_steps_have_links(deck, shows):
    page = deck()
    page.keyboard.press("o")
    first, second, other = (
        page.locator(f"#{name}").bounding_box()
        for name in ("brief-right", "brief-back", "outlier-fits")
    )
    assert first["x"] == second["x"] < other["x"]
    for key in ("ArrowRight", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    assert page.evaluate("Reveal.getCurrentSlide().id") == "outlier-follow"
    page.locator("#outlier-grab").click()
    shows(page, 3)
    page.wait_for_url("**#/outlier-grab")
    page.evaluate("location.hash = '#/brief-back'")
    page.wait_for_function("stage.step === 1")
    page.keyboard.press("ArrowRight")
    shows(page, 2)


def test_there_is_no_seam_round_the_picture(deck):
    pixels = screen(deck(viewport={"width": 1000, "height": 900}))
    assert np.ptp(pixels[:, 3], axis=0).max() == 0


def test_the_speaker_view_has_notes_and_a_timer_and_loads_no_clip(deck, shows):
    page = deck("#/brief-back")
    assert (page.title(), page.locator("b").count()) == (HOSTILE, 0)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    speaker.get_by_text(f"The last {HOSTILE} is 7.").first.wait_for()
    speaker.locator(".timer .seconds-value", has_text="02").wait_for()
    for preview, step in zip(speaker.frames[1:], ("brief-back", "outlier-fits"), strict=True):
        preview.wait_for_function(f"document.querySelector('#{step}.present img')?.naturalWidth")
        assert preview.locator(".clip").count() == 0
    speaker.keyboard.press("ArrowRight")
    page.wait_for_function("stage.step === 2")
    shows(page, 2)


def test_only_nearby_clips_are_loaded(deck, steps):
    page = deck()
    page.evaluate("""() => {
        const [make, drop] = [URL.createObjectURL, URL.revokeObjectURL];
        window.loaded = 3;
        URL.createObjectURL = (file) => (loaded++, make(file));
        URL.revokeObjectURL = (url) => (loaded--, drop(url));
    }""")
    for _ in range(2 * (len(steps) - 1)):
        page.keyboard.press("Space")
        page.wait_for_timeout(50)
        assert page.evaluate("loaded") <= 6
    assert page.evaluate("stage.step") == len(steps) - 1


def test_the_first_step_plays_before_the_later_clips_are_read(out, open_page, shows, tmp_path):
    text = (out / "talk.html").read_text("utf-8")
    arrival = "<script>clipArrived()</script>"
    (tmp_path / "begun.html").write_text(text.partition(arrival)[0] + arrival, "utf-8")
    shows(open_page(tmp_path / "begun.html"), 0)
