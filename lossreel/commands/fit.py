"""`lossreel fit`: the fits and costs that the lessons would show."""

import json

from rich.table import Table

import mathcore
from lossreel.console import notice, stdout
from lossreel.reading.loaded import Loaded
from scenes.kit.numerals import as_given


def show_fits(loaded: Loaded, delta: float | None, as_json: bool) -> None:
    data = loaded.data
    delta = delta or data.huber_delta()
    losses = {"mse": mathcore.Squared(), "mae": mathcore.Absolute(), "huber": mathcore.Huber(delta)}
    fits = {name: mathcore.fit(data.x, data.y, loss) for name, loss in losses.items()}
    if as_json:
        entries = {
            name: {
                "slope": fit.slope,
                "intercept": fit.intercept,
                "cost": fit.cost,
                "unique": fit.unique,
            }
            for name, fit in fits.items()
        }
        entries["huber"]["delta"] = delta
        print(json.dumps({"rows": len(data), "skipped": loaded.skipped, **entries}, indent=2))
        if loaded.skipped or loaded.remarks:
            notice(loaded.account())
        return
    stdout.print(loaded.account())
    table = Table("Loss", box=None, pad_edge=False)
    for heading in ("Slope", "Intercept", "Cost"):
        table.add_column(heading, justify="right", overflow="fold")
    titles = {"mse": "MSE", "mae": "MAE", "huber": f"Huber, δ = {as_given(delta)}"}
    for name, fit in fits.items():
        table.add_row(titles[name], *(f"{v:z.8g}" for v in (fit.slope, fit.intercept, fit.cost)))
    stdout.print(table)
    for name, fit in fits.items():
        if not fit.unique:
            low, high = fit.slopes
            tied = f"slopes from {low:z.6g} to {high:z.6g}"
            tied = "several intercepts" if f"{low:.6g}" == f"{high:.6g}" else tied
            stdout.print(f"{titles[name]}: {tied} tie; the middle line is shown.")
