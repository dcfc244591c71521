"""Check every lesson's layout on many wild datasets: `python -m benchmarks.layout_sweep 200`."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor

from lossreel.engine.renderer import record
from lossreel.layout import LayoutChecker
from lossreel.lessons import scene_of
from lossreel.quality import CHECK_QUALITY
from scenes.catalog import LESSONS, MOST_ROWS
from scenes.kit.context import Context
from tests.wild import cut_to_fit, wild_dataset


def faults_of(seed: int) -> list[str]:
    data, lines = wild_dataset(seed), []
    for lesson in (name for name in LESSONS if MOST_ROWS.get(name) != 0):
        checker = LayoutChecker()
        try:
            scene = scene_of(lesson)
            record(scene, Context(cut_to_fit(data, scene)), CHECK_QUALITY, [checker])
            found = [f"{fault.beat}: {fault.detail}" for fault in checker.faults]
        except Exception as error:  # a crash is a finding too, and the sweep goes on
            found = [repr(error)]
        if found:
            lines.append(f"seed {seed} ({data.name}), {lesson}: {len(found)}, first {found[0]}")
    return lines


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    failed = 0
    with ProcessPoolExecutor() as pool:
        seeds = range(options.first_seed, options.first_seed + options.count)
        for lines in filter(None, pool.map(faults_of, seeds)):
            print(*lines, sep="\n", flush=True)
            failed += 1
    print(f"{failed} of {options.count} datasets had a fault")
    sys.exit(failed > 0)
