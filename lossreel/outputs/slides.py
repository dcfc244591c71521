"""talk.pptx: one slide for each step, whose clip starts by itself."""

from io import BytesIO
from pathlib import Path
from typing import Any

from assets import PAGES
from lossreel.outputs.talk import Step, Talk

WIDTH, HEIGHT = 12_192_000, 6_858_000  # 16:9, in the format's own unit
_TITLE_ONLY = 5  # among the layouts of python-pptx's template


def write_slides(talk: Talk, path: Path) -> None:
    from pptx import Presentation
    from pptx.dml.color import RGBColor
    from pptx.util import Emu

    deck = Presentation()
    deck.slide_width, deck.slide_height = Emu(WIDTH), Emu(HEIGHT)
    about = deck.core_properties
    about.title, about.language = talk.title[:255], talk.language
    about.author = about.last_modified_by = about.comments = ""
    background = deck.slide_master.background.fill
    background.solid()
    background.fore_color.rgb = RGBColor.from_string(talk.theme.colors.background[1:].upper())
    for step in talk.steps():
        _fill(deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY]), step)
    deck.save(str(path))


def _fill(slide: Any, step: Step) -> None:
    from pptx.oxml import parse_xml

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
