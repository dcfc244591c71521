import shutil

import matplotlib
import pytest

import mathcore as mc
from lossreel.themes import contrast, contrast_warnings, load_theme
from scenes.kit.errors import InputError
from scenes.kit.theme import Theme, channels
from tests.watching import watch


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8-sig")
        return load_theme(str(tmp_path / "mine.toml"))

    return load


@pytest.mark.parametrize("name", ["dark", "light"])
def test_built_in_themes_have_enough_contrast(name):
    assert list(contrast_warnings(load_theme(name))) == []


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.005)


def test_a_file_overrides_its_base_and_reaches_the_picture(load):
    theme = load('base = "light"\n[colors]\nbackground = "#FDF6E3"\nmodel = "#06a"')
    assert (theme.name, theme.colors.data) == ("mine", Theme.built_in("light").colors.data)
    seen = set()

    def look(frame):
        seen.update(map(tuple, frame.pixels[::2, ::2, :3].reshape(-1, 3).tolist()))

    watch("bowl", look, beats=("above",), moving=False, theme=theme)
    assert {channels("#fdf6e3"), channels("#0066aa")} <= seen


def test_poor_contrast_is_reported_with_its_ratio(load):
    (warning,) = contrast_warnings(load('base = "light"\n[colors]\nmae = "#777777"'))
    assert "mae (#777777) has a contrast of 4.4:1" in warning


def test_another_font_supplies_what_inter_lacks(load, tmp_path):
    shutil.copy(f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSans.ttf", tmp_path)
    data = mc.Dataset.of([1, 2, 3], [1, 3, 2], x_name="Տարիք")
    with pytest.raises(InputError, match="Inter has no 'Տ'"):
        watch("squares", lambda frame: None, data, moving=False)
    theme = load('font = "DejaVuSans.ttf"')
    assert "Տարիք" in watch("squares", lambda frame: None, data, moving=False, theme=theme).alt


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[colours]", "unknown key 'colours'. Did you mean 'colors'"),
        ('[colors]\nbackround = "#000"', "Did you mean 'background'"),
        ('model = "#000"', r"belongs under .*\[colors\]"),
        ('[colors]\nfont = "Inter"', "belongs above"),
        ('[colors]\nmodel = "blue"', "model must be a colour like"),
        ("colors = 3", "must be a table"),
        ('base = "sepia"', "unknown base 'sepia'"),
        ('font = "No Such Sans"', "unknown font 'No Such Sans'"),
        ('font = "gone.ttf"', "gone.ttf does not exist"),
        ("model = #fff", "not TOML.*line 1"),
    ],
)
def test_mistakes_are_named(load, text, cause):
    with pytest.raises(InputError, match=f"mine.toml: .*{cause}"):
        load(text)
