"""The terms of MSE in matrix form, and the two derivations that are written with them."""

from collections.abc import Mapping

from scenes.kit.box import Box
from scenes.kit.formula import BELOW, Derivation, Point, Terms
from scenes.kit.theme import Theme

_SOURCES = {
    "mse": {"MSE": '"MSE"', "gradient": 'nabla#h(0em)"MSE"', "e": "e", "H": "H"},
    "data": {"X": "X", "XT": "X^top", "y": "y"},
    "model": {"theta": "theta"},
    "text": {
        "v": "v",
        "vT": "v^top",
        "=": "thick = thick",
        "-": "med - med",
        "0": "0",
        "1/m": "inline(1/m) thin",
        "2/m": "inline(2/m) thin",
        "(": "paren.l",
        ")": "paren.r",
        ")T": "paren.r^top",
        ")-1": "paren.r^(-1)",
        "|": "bar.v.double",
        "|2": "bar.v.double^2",
        ">=0": "thick >= 0",
    },
}
_CURVATURE = (
    "MSE = 1/m | X theta - y |2",
    BELOW + "gradient = 2/m XT ( X theta - y )",
    BELOW + "H = 2/m XT X",
    BELOW + "vT' H v' = 2/m vT XT X v",
    "vT' H v' = 2/m ( X' v'' )T X v",
    "vT' H v' = 2/m | X v |2 >=0",
)
_SOLUTION = (
    "2/m XT ( X theta - y ) = 0",
    BELOW + "XT X theta =' XT' y",
    BELOW + "theta' = ( XT X )-1 XT' y",
)


def curvature_proof(names: Mapping[str, Point], box: Box, theme: Theme) -> Derivation:
    """From the matrices' `names`, which stand under their pictures, to vᵀHv ≥ 0."""
    pitch = box.height / 4
    at = box.left + 1.35, box.top - 0.7 * pitch
    return Derivation(
        _terms(theme), _CURVATURE, at, theme.font, pitch=pitch, align="=", sources=names
    )


def normal_equations(box: Box, theme: Theme) -> Derivation:
    """From a gradient of zero to the closed form."""
    pitch = box.height / 3
    at = box.left + 0.5, box.top - 0.7 * pitch
    return Derivation(_terms(theme), _SOLUTION, at, theme.font, pitch=pitch)


def _terms(theme: Theme) -> Terms:
    """Primes tell the uses of a term apart, as in X and X'."""
    return {
        name + primes: (f"{source} #h(0.06em)", getattr(theme.colors, role))
        for role, sources in _SOURCES.items()
        for name, source in sources.items()
        for primes in ("", "'", "''")
    }
