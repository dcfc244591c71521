"""What a file was made from, so that files of different runs are never shown as one."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from lossreel.work.keys import digest
from lossreel.work.reads import Reads, own_files

# A lesson's files in other themes may differ in anything else, and still be up to date.
COMMON_TO_THEMES = ("source", "data", "labels", "words")


@dataclass(frozen=True)
class Origin:
    """`inputs` has a digest of each input that the file depends on, under that input's name."""

    subject: str = ""
    """What the file shows: a lesson, the course or the talk."""
    inputs: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    """A digest of each file that a user's code read, under a digest of that file's name."""

    def differences(self, other: "Origin") -> list[str]:
        """The inputs that both depend on, and that were not the same."""
        found = _differing(self.inputs, other.inputs)
        if _differing(self.files, other.files) and "source" not in found:
            found.append("source")
        return found

    def matches(self, other: "Origin") -> bool:
        return self.subject == other.subject and not self.differences(other)

    def plus(self, **inputs: object) -> "Origin":
        digests = {name: _short(value) for name, value in inputs.items()}
        return replace(self, inputs=self.inputs | digests)

    def reading(self, reads: Reads) -> "Origin":
        """Names stand for paths, so that it is the same wherever the files are kept."""
        contents: dict[str, list[str]] = defaultdict(list)
        for path, seen in own_files(reads).items():
            contents[path.name].append(seen)
        files = {_short(name): _short(sorted(each)) for name, each in contents.items()}
        return replace(self, files=self.files | files)

    def only(self, *names: str) -> "Origin":
        return replace(self, inputs={n: d for n, d in self.inputs.items() if n in names})

    def without(self, *names: str) -> "Origin":
        return self.only(*self.inputs.keys() - names)


def _short(value: object) -> str:
    return digest(value)[:16]


def _differing(one: dict[str, str], other: dict[str, str]) -> list[str]:
    return [name for name, mine in one.items() if other.get(name, mine) != mine]


def outdated_by(name: str, origin: Origin, fresh: dict[str, Origin]) -> list[str]:
    """The inputs in which a file differs from the files of its subject that a run has just made."""
    found: list[str] = []
    for fresh_name, fresh_origin in fresh.items():
        if fresh_origin.subject == origin.subject:
            are_siblings = stem_of(fresh_name) == stem_of(name)
            compared = origin if are_siblings else origin.only(*COMMON_TO_THEMES)
            found += compared.differences(fresh_origin)
    return list(dict.fromkeys(found))


def stem_of(name: str) -> str:
    return name.rpartition(".")[0]
