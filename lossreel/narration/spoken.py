"""A caption as an English teacher would say it. Piper reads "MAE" as "me", and "R²" as "R two"."""

import re
from collections.abc import Callable

_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
# Piper takes phonemes between double brackets. No spelling gets these words said rightly.
_PHONEMES = {
    "MAE": "ˈɛm ˈeɪ ˈiː",
    "MSE": "ˈɛm ˈɛs ˈiː",
    "RMSE": "ˈɑːɹ ˈɛm ˈɛs ˈiː",
    "Anscombe": "ˈanskəm",
    "Huber": "hjˈuːbəɹ",
    "Laplace": "ləplˈɑːs",
    "scikit": "sˈaɪkɪt",
    "alpha": "ˈalfə",
    "theta": "θˈeɪtə",
    "Theta": "θˈeɪtə",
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


def _phonemes(found: re.Match[str]) -> str:
    """With the punctuation inside, because Piper drops any that follows the brackets."""
    word = _PHONEMES[found[1]]
    ending = "" if not found[2] else "ɪz" if word.endswith("s") else "z"
    return f"[[{word}{ending}{found[3]}]]"


_RULES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", _power),
    (r"(\d)\.(\d+)", _decimal),
    (r"(?<![\w.])-(?=\d)", "minus "),
    (r"(?<=\d)(?=[xy]\b)", " "),
    (r"\|(\w+)\|", r"the size of \1"),
    (r"(?<=[\w)²])/(?=[\w(])", " over "),
    (r"(?<=[a-z]{2})(?=[A-Z][a-z])", " "),  # class names such as LinearRegression
    ("|".join(map(re.escape, _SYMBOLS)), lambda found: f" {_SYMBOLS[found[0]]} "),
    (r" +(?=[ ,.;:?!])", ""),
    (rf"\b({'|'.join(_PHONEMES)})('?s)?\b([,.;:?!]?)", _phonemes),
)


def spoken(caption: str, language: str) -> str:
    """Other languages are left to the voice, and to a script's `speak` entries."""
    text = re.sub(r"[\[\]]", " ", caption)
    if language.startswith("en"):
        for pattern, replacement in _RULES:
            text = re.sub(pattern, replacement, text)
    return text.strip()
