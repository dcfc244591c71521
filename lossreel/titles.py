"""How long a title may be, and what makes any such title fit its card or page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from assets import PAGES
from scenes.kit.errors import InputError
from scenes.kit.words import UNPRINTABLE

if TYPE_CHECKING:
    from lossreel.reels import Reel
    from lossreel.request import Request

LONGEST_TITLE = 200  # characters


def title_of_whole(request: "Request", reels: Sequence["Reel"]) -> str:
    """That of a course or a talk. The titles of its lessons are checked too."""
    for reel in reels:
        checked_title(reel.title, f"the title of {reel.lesson}")
    if request.title:
        return request.title
    title = request.script.other_words("course").sentence("title", {})
    return checked_title(title, "the script's course.title")


def checked_title(title: str, what: str) -> str:
    """`what` names it in the error."""
    if len(title) > LONGEST_TITLE:
        raise InputError(
            f"{what} has {len(title):,} characters, and the most is {LONGEST_TITLE}: "
            f"{title[:30]!r}…"
        )
    if found := UNPRINTABLE.search(title):
        raise InputError(f"{what} has a character that cannot be shown: U+{ord(found[0]):04X}.")
    return title


def fitting_library() -> dict[str, bytes]:
    """The file that the Typst templates import, for `typeset_page`."""
    return {"fitting.typ": (PAGES / "fitting.typ").read_bytes()}
