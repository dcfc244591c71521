"""How quickly a talk.html answers in Chromium: `python -m benchmarks.deck FILE`."""

import shutil
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.timing import print_table

WATCH_FOR_FIRST_PICTURE = """
const draw = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
    window.first ??= [performance.now(), document.querySelectorAll(".clip").length];
    draw.apply(this, parts);
    window.onpicture?.();
};
"""
UNTIL_PAINTED = """(action) => new Promise((resolve) => {
    const start = performance.now();
    window.onpicture = () => resolve(performance.now() - start);
    eval(action);
})"""


def time_deck(file: Path) -> None:
    from playwright.sync_api import sync_playwright

    random = np.random.default_rng(0)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_init_script(WATCH_FOR_FIRST_PICTURE)
        page.goto(file.absolute().as_uri(), timeout=120_000)
        page.wait_for_selector("#stage[data-state=still]")
        (first, clips), count = page.evaluate("first"), page.evaluate("steps.length")
        loaded = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd")
        seeks, backs = [], []
        for step in random.integers(1, count, 12):
            page.evaluate(f"location.hash = '#/' + steps[{step}].id")
            page.wait_for_timeout(1000)
            for share in random.random(10):
                seeks.append(page.evaluate(UNTIL_PAINTED, f"stage.show(stage.step, {share})"))
            backs.append(page.evaluate(UNTIL_PAINTED, "back()"))
        start = time.perf_counter()
        with page.expect_popup() as opened:
            page.keyboard.press("s")
        opened.value.wait_for_selector("#connection-status", state="hidden")
        for number in range(2):
            preview = opened.value.locator("iframe").nth(number).content_frame
            preview.locator(".reveal.ready").wait_for()
        speaker = 1000 * (time.perf_counter() - start)
    rows = {
        f"First picture, with {clips} of {count} clips read": first,
        f"All {file.stat().st_size / 1e6:.0f} MB read": loaded,
        "A seek to a random frame, median": np.median(seeks),
        "A seek, 95th percentile": np.percentile(seeks, 95),
        "Going back a step, median": np.median(backs),
        "The speaker view, with both previews": speaker,
    }
    print_table(["talk.html", "ms"], [[name, f"{value:.0f}"] for name, value in rows.items()])


if __name__ == "__main__":
    time_deck(Path(sys.argv[1]))
