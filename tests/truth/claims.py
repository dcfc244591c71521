"""Holds what a lesson says about its data to a computation that shares none of its code.

A lesson records each thing that it says of the data as a named fact: a number to quote, or a truth
that picks a variant. `tests/truth/lessons/` gives every such fact a check, by its name, so the
checks outlive any rewording. What a beat says of all data gets a check by the beat's name.
"""

from dataclasses import dataclass
from importlib import import_module

from lossreel.engine.recorder import Frame, Recorder
from lossreel.engine.renderer import record
from lossreel.lessons import scene_of
from scenes.catalog import LESSONS, MOST_ROWS, source_file
from scenes.kit.context import Context
from scenes.kit.facts import Facts, Numeral
from scenes.kit.words import Words, facts_in
from tests.watching import TINY, read_off
from tests.wild import cut_to_fit

LESSONS_WITH_DATA = [name for name in LESSONS if MOST_ROWS.get(name) != 0]
ENDING = "the alt text"


@dataclass(frozen=True)
class Case:
    """One fact as one beat uses it, with the frame that the beat ends on."""

    name: str
    beat: str
    facts: Facts
    frame: Frame
    notes: dict
    """Shared by all the checks of one run, to carry what was seen from one beat to the next."""

    @property
    def data(self):
        return self.frame.scene.data

    @property
    def said(self):
        fact = self.facts[self.name]
        return fact.value if isinstance(fact, Numeral) else fact

    def is_number(self, truth, slack=0.0):
        """The value is the true one, and so are the digits that the viewer gets."""
        fact = self.facts[self.name]
        shown, rounding = read_off(str(fact))
        assert abs(self.said - truth) <= slack + 1e-6 * abs(truth), f"{self.said} is not {truth}"
        assert abs(shown - truth) <= slack + rounding, f"{fact} does not round {truth}"

    def is_true(self, when, unless=None):
        """It must be said `when` that holds, and not `unless`. Between the two either will do."""
        unless = not when if unless is None else unless
        assert not (when and not self.said), "it is true, but is not said"
        assert not (unless and self.said), "it is said, but is false"


class Claims:
    """`hard_cases` are datasets that once made the lesson wrong, or that reach a rare variant."""

    def __init__(self, *hard_cases):
        self.hard_cases = hard_cases
        self.facts, self.beats, self.watchers = {}, {}, []
        self.about("rows")(lambda case: case.is_number(case.data.x.size))
        self.about("x")(lambda case: _is_text(case, case.data.x_name))
        self.about("y")(lambda case: _is_text(case, case.data.y_name))

    def about(self, *names):
        """Registers the check of these facts. It runs at the end of each beat that uses them."""

        def register(check):
            assert not self.facts.keys() & names
            self.facts |= dict.fromkeys(names, check)
            return check

        return register

    def at_end_of(self, *beats):
        """Registers a check of what these beats say whatever the data."""

        def register(check):
            for beat in beats:
                self.beats.setdefault(beat, []).append(check)
            return check

        return register

    def during(self, *beats):
        """Registers `look(frame, notes)` for each frame of these beats, to note how things move."""

        def register(look):
            self.watchers.append((beats, look))
            return look

        return register


def _is_text(case, text):
    assert case.said == text


def claims_of(lesson):
    return import_module(f"tests.truth.lessons.{lesson.replace('-', '_')}").claims


def facts_used(lesson):
    """By beat, the facts that its words quote or choose by."""
    table = Words.own_table(source_file(lesson))
    used = {
        name: facts_in([text for key, text in beat.items() if key != "pause"])
        for name, beat in table["beats"].items()
    }
    whole = [text for key, text in table.items() if key not in ("labels", "beats")]
    return used | {ENDING: facts_in(whole)}


class _Auditor(Recorder):
    def __init__(self, lesson):
        self.claims, self.used = claims_of(lesson), facts_used(lesson)
        self.falsehoods, self.met, self.notes = [], set(), {}

    def wants_motion(self, beat):
        return any(beat in beats for beats, _ in self.claims.watchers)

    def motion(self, frame):
        for beats, look in self.claims.watchers:
            if frame.beat in beats:
                look(frame, self.notes)

    def rest(self, frame, cue):
        self.motion(frame)
        self.last = frame
        self.audit(frame.beat, cue.beat.known, frame)

    def audit(self, beat, facts, frame):
        checks = [(name, self.claims.facts[name]) for name in sorted(self.used[beat] & {*facts})]
        checks += [("", check) for check in self.claims.beats.get(beat, [])]
        for name, check in checks:
            fact = facts.get(name)
            self.met.add((name or beat, fact if isinstance(fact, bool) else None))
            try:
                check(Case(name, beat, facts, frame, self.notes))
            except AssertionError as error:
                self.falsehoods.append(f"{beat}: {name or check.__name__}: {error}")


def audit(lesson, data):
    """What the lesson says falsely on these data, and the facts and beats that were checked.

    Each of the latter is paired with its value if it is a truth, and otherwise with None.
    """
    scene, auditor = scene_of(lesson), _Auditor(lesson)
    timeline = record(scene, Context(cut_to_fit(data, scene)), TINY, [auditor])
    auditor.audit(ENDING, timeline.facts, auditor.last)
    return auditor.falsehoods, auditor.met
