"""What the lessons say falsely over a range of seeds: `python -m benchmarks.truth_sweep 0 200`."""

import sys

from tests.truth.claims import LESSONS_WITH_DATA, audit
from tests.truth.datasets import everyday_dataset


def main(first: int, last: int, lessons: list[str]) -> int:
    faulty = 0
    for seed in range(first, last):
        data = everyday_dataset(seed)
        found = [f"{name}, {line}" for name in lessons for line in audit(name, data)[0]]
        if found:
            faulty += 1
            print(f"seed {seed} ({data.name})", *found, sep="\n  ", flush=True)
    print(f"{faulty} of {last - first} datasets have a false statement")
    return 1 if faulty else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:] or LESSONS_WITH_DATA))
