"""The presentation around the slides, as someone who adds to it meets it."""

import subprocess
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
from lxml import etree
from PIL import Image
from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import RELATIONSHIP_TYPE

from lossreel.outputs.slide_master import blank_deck
from lossreel.themes import contrast
from scenes.kit.theme import BUILT_IN_THEMES, Theme, channels


def saved(name):
    blank_deck(Theme.built_in(name)).save(file := BytesIO())
    return Presentation(file)


def colour(master, use):
    """What a scheme colour such as tx1 comes to under a master."""
    slot = master.element.xpath("p:clrMap")[0].get(use)
    theme = etree.fromstring(master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob)
    (value,) = theme.find(f".//{{*}}clrScheme/{{*}}{slot}")
    return "#" + value.get("lastClr", value.get("val")).lower()


def test_the_presentation_lists_its_notes_master_in_the_schemas_order_and_is_wide(out):
    deck = Presentation(out / "talk.pptx")
    assert [etree.QName(child).localname for child in deck.element] == [
        "sldMasterIdLst",
        "notesMasterIdLst",
        "sldIdLst",
        "sldSz",
        "notesSz",
        "defaultTextStyle",
    ]
    (link,) = deck.element.xpath("p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert deck.part.related_part(link) is deck.slides[0].notes_slide.part.notes_master.part
    assert deck.slide_width * 9 == deck.slide_height * 16
    with ZipFile(out / "talk.pptx") as package:
        text = b"".join(package.read(name) for name in package.namelist() if name.endswith(".xml"))
    assert b"4x3" not in text
    assert b"4:3" not in text


def test_every_layout_is_centred_on_the_slide():
    deck = saved("dark")
    for page in (deck.slide_master, *deck.slide_layouts):
        left = min(shape.left for shape in page.placeholders)
        right = max(shape.left + shape.width for shape in page.placeholders)
        assert 0 < left == pytest.approx(deck.slide_width - right, abs=10)
    kinds = {shape.placeholder_format.type: shape for shape in deck.notes_master.placeholders}
    picture = kinds[PP_PLACEHOLDER.SLIDE_IMAGE]
    assert picture.width * 9 == picture.height * 16
    assert 2 * picture.left + picture.width == int(deck.element.xpath("p:notesSz/@cx")[0])


@pytest.mark.parametrize("name", BUILT_IN_THEMES)
def test_all_text_of_the_layouts_and_the_notes_stands_out(name):
    deck, colors = saved(name), Theme.built_in(name).colors
    master = deck.slide_master
    assert master.element.xpath("p:cSld/p:bg//a:schemeClr/@val") == ["bg1"]
    assert (colour(master, "bg1"), colour(master, "tx1")) == (colors.background, colors.text)
    pages = deck, master, *deck.slide_layouts
    inks = [ink for page in pages for ink in page.element.xpath(".//a:defRPr/a:solidFill/*")]
    assert {len(ink) for ink in inks} == {0}  # no tint or shade
    for use in {*(ink.get("val") for ink in inks), "hlink", "folHlink"}:
        assert contrast(colour(master, use), colors.background) >= 4.5
    notes = deck.notes_master
    assert (colour(notes, "tx1"), colour(notes, "bg1")) == ("#000000", "#ffffff")


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN_THEMES)
def test_libreoffice_draws_an_added_slide_in_the_themes_colours(tmp_path, name):
    deck, colors = saved(name), Theme.built_in(name).colors
    title, body = deck.slides.add_slide(deck.slide_layouts[1]).placeholders
    title.text, body.text = "HHHH", "HHHH"
    deck.save(tmp_path / "added.pptx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "png", "added.pptx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    pixels = np.asarray(Image.open(tmp_path / "added.png").convert("RGB"))
    assert tuple(pixels[5, 5]) == channels(colors.background)
    ink = (pixels == channels(colors.text)).all(-1)
    in_title, in_body = np.split(ink, [len(ink) * body.top // deck.slide_height])
    assert min(in_title.sum(), in_body.sum()) > 100
    assert np.nonzero(in_title)[1].mean() == pytest.approx(ink.shape[1] / 2, abs=10)
