"""The failures that are shown as a message: above all, mistakes that a user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

MOST_LISTED = 30
MOST_QUOTED = 80  # characters


class InputError(Exception):
    """The message names the cause and the fix, and is shown without a traceback."""


class TaskError(Exception):
    """Work that failed through no fault of the input. The message is all there is to show."""


def shortened(text: str, most: int = MOST_QUOTED) -> str:
    """As much of a user's text as a message may quote."""
    return text if len(text) <= most else text[: most - 1] + "…"


def listed(names: Iterable[str]) -> str:
    """As many names as a message may list."""
    first = [shortened(name) for name in islice(names, MOST_LISTED + 1)]
    if len(first) > MOST_LISTED:
        first[-1] = "…"
    return ", ".join(first)


def unknown(kind: str, name: str, choices: Iterable[str]) -> InputError:
    """An error for a name that is not among `choices`, with the likeliest one suggested."""
    name = shortened(name)
    known = {choice.casefold(): choice for choice in map(shortened, choices)}
    close = get_close_matches(name.casefold(), known, n=1, cutoff=0.55)
    guess = f" Did you mean {known[close[0]]!r}?" if close else ""
    return InputError(f"unknown {kind} {name!r}.{guess}\nChoose from: {listed(known.values())}")
