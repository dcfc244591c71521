"""An empty 16:9 presentation in a theme's colours, so that a slide added later fits in."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import RELATIONSHIP_TYPE as LINK
from pptx.opc.oxml import serialize_part_xml
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from lossreel.themes import is_dark
from scenes.kit.theme import Colors, Theme

WIDTH, HEIGHT = 12_192_000, 6_858_000  # 16:9, in the format's own unit
_GUIDE_UNIT = 1587.5  # an eighth of a point


def blank_deck(theme: Theme) -> Any:
    """python-pptx's template is 4:3 and black on white. Its notes pages stay so, for printing."""
    deck = Presentation()
    _widen(deck)
    _colour(deck.slide_master, theme.colors)
    _add_notes_master(deck)
    _forget_template(deck)
    return deck


def _widen(deck: Any) -> None:
    stretch = WIDTH / deck.slide_width
    deck.slide_width, deck.slide_height = WIDTH, HEIGHT
    del deck.element.sldSz.attrib["type"]  # as PowerPoint writes its own wide slides
    for page in (deck.slide_master, *deck.slide_layouts):
        for box in page.element.xpath(".//p:spPr/a:xfrm"):
            box.x, box.cx = round(box.x * stretch), round(box.cx * stretch)
    (title,) = deck.slide_master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr/a:defRPr")
    title.set("sz", "3600")  # hundredths of a point, at which two lines fit


def _colour(master: Any, colors: Colors) -> None:
    """Tables and charts take dk for dark and lt for light, so a dark deck swaps their uses."""
    ground, ink = ("dk", "lt") if is_dark(colors.background) else ("lt", "dk")
    uses = {"bg1": f"{ground}1", "tx1": f"{ink}1", "bg2": f"{ground}2", "tx2": f"{ink}2"}
    master.element.xpath("p:clrMap")[0].attrib.update(uses)
    accents = colors.model, colors.data, colors.mae, colors.huber, colors.mse, colors.muted
    scheme = {
        uses["bg1"]: colors.background,
        uses["tx1"]: colors.text,
        uses["bg2"]: colors.grid,
        uses["tx2"]: colors.muted,
        **{f"accent{number}": accent for number, accent in enumerate(accents, start=1)},
        "hlink": colors.model,
        "folHlink": colors.mse,
    }
    with _edited(master.part.part_related_by(LINK.THEME)) as theme:
        theme.set("name", "Lossreel")
        slots = theme.find(".//{*}clrScheme")
        slots.set("name", "Lossreel")
        for name, color in scheme.items():
            value = parse_xml(f'<a:srgbClr {nsdecls("a")} val="{color[1:].upper()}"/>')
            slots.find(f"{{*}}{name}")[:] = [value]
        # New shapes are then as flat as the lessons' own.
        fills = theme.find(".//{*}fillStyleLst")
        fills[:] = [deepcopy(fills[0]) for _ in fills]
    # The template greys subtitles and footers with a tint, which is no grey of light text.
    for page in (master, *master.slide_layouts):
        for tinted in page.element.xpath(".//a:schemeClr[@val='tx1'][a:tint]"):
            tinted.clear()
            tinted.set("val", "tx2")


def _add_notes_master(deck: Any) -> None:
    """python-pptx adds it to the package, but not to the presentation's list."""
    master = deck.notes_master
    link = deck.part.relate_to(master.part, LINK.NOTES_MASTER)
    entry = f'<p:notesMasterId r:id="{link}"/>'
    listed = parse_xml(f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>")
    deck.element.sldMasterIdLst.addnext(listed)
    kinds = {shape.placeholder_format.type: shape for shape in master.placeholders}
    picture = kinds[PP_PLACEHOLDER.SLIDE_IMAGE]
    wider = round(picture.height * WIDTH / HEIGHT)
    picture.left, picture.width = picture.left - (wider - picture.width) // 2, wider


def _forget_template(deck: Any) -> None:
    """Its format's name, middle guide, preview and printer's settings are those of 4:3."""
    package = deck.part.package
    with _edited(package.part_related_by(LINK.EXTENDED_PROPERTIES)) as properties:
        properties.find("{*}PresentationFormat").text = "Widescreen"
    with _edited(deck.part.part_related_by(LINK.VIEW_PROPS)) as view:
        view.findall(".//{*}guide")[-1].set("pos", str(round(WIDTH / 2 / _GUIDE_UNIT)))
    for owner, kind in ((package, LINK.THUMBNAIL), (deck.part, LINK.PRINTER_SETTINGS)):
        owner.drop_rel(owner.relate_to(owner.part_related_by(kind), kind))


@contextmanager
def _edited(part: Any) -> Iterator[Any]:
    """The XML of a part that python-pptx keeps only as bytes."""
    yield (root := parse_xml(part.blob))
    part.blob = serialize_part_xml(root)
