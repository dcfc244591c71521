"""The failures that are shown as a message: above all, mistakes that a user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches

MOST_LISTED = 30


class InputError(Exception):
    """The message names the cause and the fix, and is shown without a traceback."""


class TaskError(Exception):
    """Work that failed through no fault of the input. The message is all there is to show."""


def unknown(kind: str, name: str, choices: Iterable[str]) -> InputError:
    """An error for a name that is not among `choices`, with the likeliest one suggested."""
    known = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(name.casefold(), known, n=1, cutoff=0.55)
    guess = f" Did you mean {known[close[0]]!r}?" if close else ""
    listed = ", ".join(list(known.values())[:MOST_LISTED]) + ", …" * (len(known) > MOST_LISTED)
    return InputError(f"unknown {kind} {name!r}.{guess}\nChoose from: {listed}")
