"""`lossreel check`: contact sheets and layout faults, without encoding any video."""

import json
from dataclasses import asdict

from lossreel.console import progress_bars, stdout
from lossreel.engine.renderer import record
from lossreel.layout import LayoutChecker
from lossreel.outputs.atomic import replacing
from lossreel.outputs.contact_sheet import SheetRecorder
from lossreel.quality import CHECK_QUALITY
from lossreel.request import Request, exceptions


def check(request: Request, as_json: bool) -> bool:
    """Whether every lesson is free of faults."""
    faults, sheets, lines = [], [], []
    showings = request.prepare()
    with progress_bars() as new_bar:
        report = new_bar("check")
        for lesson, scene, context, stem in showings:
            theme = context.theme
            checker = LayoutChecker()
            sheet = SheetRecorder(record(scene, context, CHECK_QUALITY, []))
            record(scene, context, CHECK_QUALITY, [checker, sheet])
            path = stem.with_name(f"{stem.name}.sheet.png")
            with replacing(path) as draft:
                sheet.write(draft, theme.colors)
            sheets.append(str(path))
            count = len(checker.faults)
            lines.append(f"{path}: {count or 'no'} fault{'s' * (count != 1)}")
            for fault in checker.faults:
                faults.append({"lesson": lesson, "theme": theme.name, **asdict(fault)})
                lines.append(f"  {lesson}, beat {fault.beat}, {fault.time:.1f} s: {fault.detail}")
            report(len(sheets) / len(showings))
    if as_json:
        print(json.dumps({"faults": faults, "sheets": sheets}, indent=2))
    else:
        stdout.print("\n".join([*lines, *exceptions(showings)]))
    return not faults
