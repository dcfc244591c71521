"""The state of a lesson: a few knobs, and values that follow them.

Everything drawn is a pure function of knobs. A `Live` value notes which knobs it read and is
worked out again only when one of them has turned, so what stands still costs nothing.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, Generic, TypeAlias, TypeVar, cast

from manim import Animation, Mobject, Scene, smooth

from mathcore import Line

T = TypeVar("T")
Varying: TypeAlias = T | Callable[[], T]
Easing = Callable[[float], float]

_reads: ContextVar[dict["Knob[Any]", int] | None] = ContextVar("reads", default=None)


def now(value: Varying[T]) -> T:
    """The present value of something that may be fixed, a knob or a function of knobs."""
    return value() if callable(value) else value


def ramp(value: float, start: float, end: float) -> float:
    """0 up to `start`, 1 from `end`, and linear between."""
    return min(1.0, max(0.0, (value - start) / (end - start)))


class Tween(Animation):
    """Calls `apply` with eased progress from 0 to 1. Unlike `.animate`, it copies nothing."""

    def __init__(
        self, apply: Callable[[float], None], ease: Easing = smooth, mobject: Mobject | None = None
    ) -> None:
        super().__init__(mobject, rate_func=ease, introducer=True, suspend_mobject_updating=False)
        self._apply = apply
        self._span = (0.0, 1.0)

    def during(self, start: float, end: float) -> "Tween":
        """Move only between two shares of the play's time."""
        self._span = (start, end)
        return self

    def begin(self) -> None:
        self.interpolate(0)

    def interpolate(self, alpha: float) -> None:
        share = ramp(alpha, *self._span)
        self._apply(share if share in (0, 1) else float(self.rate_func(share)))

    def update_mobjects(self, dt: float) -> None:
        pass

    def _setup_scene(self, scene: Scene) -> None:
        pass


class Knob(Generic[T]):
    """A number, array or line that animations turn. Call it for its value."""

    def __init__(self, value: T) -> None:
        self._value = value
        self.turns = 0

    def __call__(self) -> T:
        if (reads := _reads.get()) is not None:
            reads[self] = self.turns
        return self._value

    def set(self, value: T) -> None:
        if not (isinstance(value, float) and value == self._value):
            self._value = value
            self.turns += 1

    def to(self, target: T, ease: Easing = smooth) -> Tween:
        """Turn from the present value to `target`."""
        start: Any = self._value
        end: Any = target

        def between(share: float) -> T:
            if share == 1:
                return target
            if isinstance(start, Line):
                return cast(T, start.toward(end, share))
            return cast(T, start + (end - start) * share)

        return self.along(between, ease)

    def along(self, route: Callable[[float], T], ease: Easing = smooth) -> Tween:
        """Take the values of `route` from 0 to 1."""
        return Tween(lambda share: self.set(route(share)), ease)


class Live(Generic[T]):
    """A function of knobs, remembered until one of them turns."""

    def __init__(self, compute: Callable[[], T]) -> None:
        self._compute = compute
        self._read: dict[Knob[Any], int] | None = None
        self._value: T

    def __call__(self) -> T:
        if self._read is None or any(knob.turns != seen for knob, seen in self._read.items()):
            read: dict[Knob[Any], int] = {}
            outer = _reads.set(read)
            try:
                self._value = self._compute()
            finally:
                _reads.reset(outer)
            self._read = read
        if (reads := _reads.get()) is not None:
            reads.update(self._read)
        return self._value
