"""JSON: a lesson's timeline, facts and alt text, for other programs."""

import json

from lossreel.timeline import Cue, Timeline
from scenes.kit.facts import Facts, Numeral


def as_json(lesson: str, theme: str, timeline: Timeline) -> str:
    return json.dumps(report_of(lesson, theme, timeline), indent=2, ensure_ascii=False) + "\n"


def report_of(lesson: str, theme: str, timeline: Timeline) -> dict[str, object]:
    return {
        "lesson": lesson,
        "theme": theme,
        "title": timeline.title,
        "summary": timeline.summary,
        "alt": timeline.alt,
        "fps": timeline.fps,
        "duration": timeline.seconds,
        "facts": plain_facts(timeline.facts),
        "timeline": [_entry(cue, timeline) for cue in timeline.cues],
    }


def _entry(cue: Cue, timeline: Timeline) -> dict[str, object]:
    start, end = timeline.span(cue)
    return {
        "beat": cue.beat.name,
        "start": round(start, 6),
        "rest": round(min(start + cue.beat.motion, end), 6),
        "end": round(end, 6),
        "heading": cue.beat.heading,
        "caption": cue.beat.caption,
        "facts": plain_facts(cue.beat.facts),
    }


def plain_facts(facts: Facts) -> dict[str, object]:
    return {name: fact.value if isinstance(fact, Numeral) else fact for name, fact in facts.items()}
