"""talk.pptx: one slide for each step, whose clip starts by itself."""

from io import BytesIO
from pathlib import Path
from typing import Any

from assets import PAGES
from lossreel.outputs.talk import Step, Talk

_TITLE_ONLY = 5  # among the layouts of python-pptx's template


def write_slides(talk: Talk, path: Path) -> None:
    from lossreel.outputs.slide_master import blank_deck

    deck = blank_deck(talk.theme)
    about = deck.core_properties
    about.title, about.language = talk.title, talk.language
    about.author = about.last_modified_by = about.comments = ""
    for step in talk.steps():
        _fill(deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY]), step)
    deck.save(str(path))


def _fill(slide: Any, step: Step) -> None:
    from pptx.oxml import parse_xml

    from lossreel.outputs.slide_master import HEIGHT, WIDTH

    # The clip draws the heading, and covers this one, which the outline and screen readers use.
    slide.shapes.title.text = step.title
    slide.notes_slide.notes_text_frame.text = step.beat.caption
    segment = step.segment()
    clip = slide.shapes.add_movie(
        BytesIO(step.clip()), 0, 0, WIDTH, HEIGHT, _first_frame(step), "video/mp4"
    )
    clip.name = step.title
    (properties,) = clip.element.xpath("p:nvPicPr/p:cNvPr")
    properties.set("descr", step.alt)
    # Without its link, a click on the clip advances the talk and does not pause it.
    properties.remove(*properties.xpath("a:hlinkClick"))
    timing = (PAGES / "autoplay.xml").read_text("utf-8")
    milliseconds = round(1000 * len(segment.packets) / segment.fps)
    slide.element.replace(
        *slide.element.xpath("p:timing"),
        parse_xml(timing.format(shape=clip.shape_id, milliseconds=milliseconds)),
    )


def _first_frame(step: Step) -> BytesIO:
    """Decoded from the clip itself, so that nothing changes as it starts."""
    from av.video.reformatter import Interpolation
    from PIL import Image

    exact = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
    pixels = step.segment().opening().final_frame().to_ndarray(format="rgb24", interpolation=exact)
    Image.fromarray(pixels).save(file := BytesIO(), "jpeg", quality=92, subsampling=0)
    file.seek(0)
    return file
