"""index.html in a real browser, and its snippets in real Sphinx and MkDocs."""

import io
import json
import shutil
import subprocess
import sys
from urllib.parse import unquote

import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from tests.running import HOSTILE, lossreel, write_brief_lesson

NAME = f'{HOSTILE} "*a*" [b](c) `d` {{e}} \\ |f|'


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    (folder / "odd.tsv").write_text(f"a\t{NAME}\n1\t2\n2\t4\n3\t5\n")
    lesson = write_brief_lesson(folder, name="my dot")
    options = "--data", "odd.tsv", "--theme", "dark,light", "--quality", "medium"
    lossreel(folder, "render", lesson, *options, "--format", "mp4,webm,gif")
    return folder / "out"


def soup(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


def snippet(out, place):
    return soup(out / "index.html").select_one(f'[data-for="{place}"] pre').text


def alt(out):
    text = json.loads((out / "my dot-dark.json").read_text("utf-8"))["alt"]
    assert NAME in text
    return text


def test_it_lists_what_is_in_the_folder_with_true_alt_text(tmp_path):
    def pictures():
        return {i["src"]: i["alt"] for i in soup(tmp_path / "out/index.html").select("img")}

    lesson = write_brief_lesson(tmp_path)
    lossreel(tmp_path, "render", lesson, "--format", "gif", "--data", "five-broken")
    lossreel(tmp_path, "render", "bowl", "--format", "svg")
    assert pictures()["brief.gif"] == "A dot moves over y, which ends at 25."
    assert "the MSE is 0.48" in pictures()["bowl.svg"]
    (tmp_path / "out/brief.gif").unlink()
    lossreel(tmp_path, "render", "bowl", "--format", "svg")
    assert list(pictures()) == ["bowl.svg"]


def test_someone_elses_index_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("my site")
    done = lossreel(tmp_path, "render", "bowl", "--format", "svg", "--out", ".", "--force")
    assert (tmp_path / "index.html").read_text() == "my site"
    assert "left as it is" in done.stdout


def test_the_readme_and_html_snippets_name_real_files(out):
    picture = BeautifulSoup(snippet(out, "GitHub README"), "html.parser")
    assert picture.source["media"] == "(prefers-color-scheme: dark)"
    assert picture.source["srcset"] == "media/my%20dot-dark.gif"
    assert (picture.img["src"], picture.img["alt"]) == ("media/my%20dot-light.gif", alt(out))
    video = BeautifulSoup(snippet(out, "HTML"), "html.parser").video
    assert (video["aria-label"], video.has_attr("controls")) == (alt(out), True)
    assert [tag["src"] for tag in video.select("[src]")] == [
        f"media/my%20dot-dark.{kind}" for kind in ("mp4", "webm", "vtt")
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "page", "settings", "command"),
    [
        ("Sphinx", "index.rst", ("docs/conf.py", ""), "sphinx -W -q docs site"),
        ("MkDocs", "index.md", ("mkdocs.yml", "site_name: a"), "mkdocs build --strict -q"),
    ],
)
def test_snippets_build(out, tmp_path, place, page, settings, command):
    shutil.copytree(out, tmp_path / "docs/media", ignore=shutil.ignore_patterns("*.html"))
    (tmp_path / "docs" / page).write_text(f"Title\n=====\n\n{snippet(out, place)}\n", "utf-8")
    (tmp_path / settings[0]).write_text(settings[1])
    subprocess.run([sys.executable, "-m", *command.split()], cwd=tmp_path, check=True)
    (image,) = soup(tmp_path / "site/index.html").select('img[src$=".gif"]')
    assert image["alt"] == alt(out)
    assert (tmp_path / "site" / image["src"].replace("%20", " ")).is_file()


@pytest.mark.slow
@pytest.mark.parametrize(("place", "name"), [("HTML", "index"), ("MkDocs video", "costs")])
def test_video_snippets_play_in_mkdocs_and_fit_a_phone(out, tmp_path, open_page, place, name):
    shutil.copytree(out, tmp_path / "docs/media", ignore=shutil.ignore_patterns("*.html"))
    (tmp_path / f"docs/{name}.md").write_text(f"# Title\n\n{snippet(out, place)}\n", "utf-8")
    (tmp_path / "mkdocs.yml").write_text("site_name: a\ntheme: {name: mkdocs, highlightjs: false}")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q"], cwd=tmp_path, check=True)
    file = tmp_path / ("site/index.html" if name == "index" else f"site/{name}/index.html")
    video = soup(file).video
    urls = [video["poster"], *(tag["src"] for tag in video.select("[src]"))]
    assert [(file.parent / unquote(url)).is_file() for url in urls] == [True] * 4
    (bare := file.with_name("bare.html")).write_text(str(video), "utf-8")
    page = open_page(bare, viewport={"width": 390, "height": 800})
    page.wait_for_function("document.querySelector('video').videoWidth == 1280")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.slow
def test_the_controls_work_offline(out, open_page):
    page = open_page(out / "index.html", permissions=["clipboard-read", "clipboard-write"])
    article = page.locator("article:visible")
    page.evaluate("video = document.querySelector('article:not([hidden]) video'); 0")
    assert page.locator("b").count() == 0
    size = (out / "my dot-dark.gif").stat().st_size
    assert f"{size / 1000:.1f} kB" in article.locator("li", has_text=".gif").inner_text()

    article.get_by_label("Position").fill("0.8")
    page.wait_for_function("Math.abs(video.currentTime / video.duration - 0.8) < 0.01")
    article.locator(".caption", has_text="The last </script><b>&").wait_for()
    article.get_by_text("Restart").click()
    page.wait_for_function("!video.paused && video.currentTime > 0.2 && video.currentTime < 2")
    article.get_by_text("Pause", exact=True).click()
    assert page.evaluate("video.paused")
    article.get_by_text("Play", exact=True).click()
    assert not page.evaluate("video.paused")

    article.get_by_label("Copy the snippet for MkDocs", exact=True).click()
    article.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == snippet(out, "MkDocs")


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("kind", ["mp4", "webm"])
def test_a_videos_background_is_the_pages(out, open_page, theme, kind):
    page = open_page(out / "index.html")
    page.get_by_label(theme, exact=True).check()
    video = page.locator("article:visible video")
    video.evaluate(f"v => {{ v.poster = ''; v.src = 'my%20dot-{theme}.{kind}'; return v.play() }}")
    page.wait_for_function("v => v.currentTime > 1.3", arg=video.element_handle())
    box = {name: round(size) for name, size in video.bounding_box().items()}
    screen = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB"), int)
    picture = screen[box["y"] :, box["x"] :][: box["height"], : box["width"]]
    assert np.ptp(picture[box["height"] // 2], axis=0).max() > 100, "the dot should be showing"
    assert np.abs(picture[-20:-4, 4:-4] - screen[2, 2]).max() <= 2
    assert (screen[2, 2].mean() > 128) == (theme == "light")
