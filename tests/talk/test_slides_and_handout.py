import io
import subprocess

import numpy as np
import pytest
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader

from tests.running import HOSTILE, decoded, lossreel, rgb, write_brief_lesson


def distance(image, expected):
    picture = np.asarray(image.convert("RGB").resize(expected.shape[1::-1]), np.int16)
    return np.square(picture - expected, dtype=np.int32).mean()


def clip_of(slide):
    (link,) = slide.element.xpath(".//a:videoFile/@r:link")
    return io.BytesIO(slide.part.related_part(link).blob)


def test_each_slide_has_its_words_and_its_motion_without_the_rest(out, steps, frame):
    slides = Presentation(out / "talk.pptx").slides
    for number, (slide, step) in enumerate(zip(slides, steps, strict=True)):
        title, movie = slide.shapes
        assert title.text == step["heading"]
        assert slide.notes_slide.notes_text_frame.text == step["caption"]
        assert movie.element.xpath(".//p:cNvPr/@descr")[0]
        frames = list(decoded(clip_of(slide)))
        assert len(frames) / 30 == pytest.approx(step["rest"] - step["start"], abs=0.15)
        assert np.array_equal(rgb(frames[-1]), frame(number, 1))
        assert distance(Image.open(io.BytesIO(movie.poster_frame.blob)), frame(number, 0)) < 3
    assert slides[1].shapes[1].element.xpath(".//p:cNvPr/@descr") == [f"A dot over {HOSTILE}."]
    assert HOSTILE in slides[1].notes_slide.notes_text_frame.text


def test_each_clip_starts_with_its_slide_and_takes_no_click(out):
    for slide in Presentation(out / "talk.pptx").slides:
        find, shape = slide.element.xpath, str(slide.shapes[1].shape_id)
        (effect,) = find("p:timing//p:cTn[@nodeType='mainSeq']//p:cTn[@presetClass='mediacall']")
        assert effect.get("nodeType") == "afterEffect"
        assert find("p:timing//p:cond[@evt='onBegin']/p:tn/@val") == find(".//p:seq/p:cTn/@id")
        assert find("p:timing//p:cmd[@cmd='playFrom(0.0)']//p:spTgt/@spid") == [shape]
        assert find("p:timing//p:video//p:spTgt/@spid") == [shape]
        numbers = find("p:timing//p:cTn/@id")
        assert len(set(numbers)) == len(numbers)
        assert not find(".//a:hlinkClick | .//p:cTn[@nodeType='clickEffect']")


def test_slides_are_720p_and_the_deck_1080p_unless_told_otherwise(tmp_path):
    lossreel(tmp_path, "talk", write_brief_lesson(tmp_path), "--format", "html,pptx")
    assert next(decoded(clip_of(Presentation(tmp_path / "out/talk.pptx").slides[0]))).height == 720
    assert 'width="1920" height="1080" data-fps="60"' in (tmp_path / "out/talk.html").read_text()


@pytest.mark.slow
def test_the_handout_has_each_final_frame_and_its_words_as_text(out, steps, frame):
    pages = PdfReader(out / "talk.pdf").pages
    text = "".join("".join(page.extract_text() for page in pages).split())
    assert text.startswith(HOSTILE)
    assert all("".join(step["caption"].split()) in text for step in steps)
    images = [each.image for page in pages for each in page.images]
    assert len(images) == len(steps)
    for number, image in enumerate(images):
        nearest = min(range(len(steps)), key=lambda step: distance(image, frame(step, 1)))
        assert nearest == number


@pytest.mark.slow
def test_libreoffice_opens_every_slide(out, steps, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", out / "talk.pptx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    pages = PdfReader(tmp_path / "talk.pdf").pages
    for page, step in zip(pages, steps, strict=True):
        assert "".join(page.extract_text().split()) == "".join(step["heading"].split())
        assert page.images[0].image.size == (1280, 720)
