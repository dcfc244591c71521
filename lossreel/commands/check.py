"""`lossreel check`: contact sheets and layout faults, without encoding any video."""

import json
from typing import Any

from lossreel.commands.render import FAILED, report_failures, studio_with_progress
from lossreel.console import notice, stdout
from lossreel.orders.check import inspection, sheet_path
from lossreel.production import produce
from lossreel.request import Request
from lossreel.work.batch import Outcome


def check(request: Request, force: bool, jobs: int | None, as_json: bool) -> int:
    """The exit status."""
    outcome, faults, sheets, lines = Outcome(), [], [], []
    with studio_with_progress(jobs, None) as studio:
        (reels,) = produce([request], studio, outcome, force)
        for reel in reels:
            if (path := sheet_path(request, reel)) in outcome.failed:
                continue
            found = studio.take(inspection(reel)).part("faults", list[dict[str, Any]])
            sheets.append(str(path))
            lines.append(f"{path}: {len(found) or 'no'} fault{'s' * (len(found) != 1)}")
            for fault in found:
                faults.append({"lesson": reel.lesson, "theme": reel.theme.name, **fault})
                lines.append("  {lesson}, beat {beat}, {time:.1f} s: {detail}".format(**faults[-1]))
    if as_json:
        print(json.dumps({"faults": faults, "sheets": sheets}, indent=2))
        for note in dict.fromkeys(outcome.notes):
            notice(note)
    else:
        stdout.print("\n".join([*lines, *dict.fromkeys(outcome.notes)]))
    return report_failures(outcome) or (FAILED if faults else 0)
