"""A caption as an English teacher would say it. Piper reads "MAE" as "me", and "R²" as "R two"."""

import re
from collections.abc import Callable

_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
# Piper takes phonemes between double brackets. No spelling gets these letters said apart.
_SPELLED = {"A": "ˈeɪ", "E": "ˈiː", "M": "ˈɛm", "R": "ˈɑːɹ", "S": "ˈɛs"}
_WORDS = {
    "Huber's": "Hoober's",
    "Huber": "Hoober",
    "Laplace": "Laplahss",
    "scikit-learn": "sigh kit learn",
    "y-hat": "y hat",
}
_SYMBOLS = {
    "ŷ": "y hat",
    "x̄": "x bar",
    "ȳ": "y bar",
    "δ": "delta",
    "θ": "theta",
    "σ": "sigma",
    "τ": "tau",
    "α": "alpha",
    "μ": "mew",
    "Σ": "the sum of",
    "ᵀ": "transpose",
    "²": "squared",
    "³": "cubed",
    "√": "the square root of",
    "½": "one half",
    "⅓": "one third",
    "¼": "one quarter",
    "¾": "three quarters",
    "−": "minus",
    "+": "plus",
    "±": "plus or minus",
    "×": "times",
    "·": "times",
    "÷": "divided by",
    "=": "equals",
    "≈": "is about",
    "≥": "is at least",
    "≤": "is at most",
    ">": "is greater than",
    "<": "is less than",
    "∞": "infinity",
    "%": "percent",
    "°": "degrees",
    "&": "and",
    "_": "",
}


def _power(found: re.Match[str]) -> str:
    return f"10 to the power of {found[1].translate(_SUPERSCRIPTS).replace('-', 'minus ')}"


def _decimal(found: re.Match[str]) -> str:
    """Nobody says the zeros that only keep a readout's width."""
    digits = found[2].rstrip("0")
    return f"{found[1]} point {' '.join(digits)}" if digits else found[1]


_RULES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", _power),
    (r"(\d)\.(\d+)", _decimal),
    (r"(?<![\w.])-(?=\d)", "minus "),
    (r"(?<=\d)(?=[xy]\b)", " "),
    (r"\|(\w+)\|", r"the size of \1"),
    (r"(?<=[\w)²])/(?=[\w(])", " over "),
    (r"(?<=[a-z]{2})(?=[A-Z][a-z])", " "),  # class names such as LinearRegression
    ("|".join(map(re.escape, _SYMBOLS)), lambda found: f" {_SYMBOLS[found[0]]} "),
    (rf"\b({'|'.join(_WORDS)})\b", lambda found: _WORDS[found[0]]),
    (r"\b(R?MSE|MAE)('?s)?\b", lambda found: _spelled(found[1], bool(found[2]))),
    (r" +(?=[ ,.;:?!])", ""),
)


def spoken(caption: str, language: str) -> str:
    """Other languages are left to the voice, and to a script's `speak` entries."""
    text = re.sub(r"[\[\]]", " ", caption)
    if language.startswith("en"):
        for pattern, replacement in _RULES:
            text = re.sub(pattern, replacement, text)
    return text.strip()


def _spelled(letters: str, plural: bool) -> str:
    return f"[[{' '.join(_SPELLED[letter] for letter in letters)}{'z' * plural}]]"
