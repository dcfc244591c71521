"""What a file was made from, so that files of different runs are never shown as one."""

from dataclasses import dataclass, field

from lossreel.work.keys import digest

# A lesson's files in other themes may differ in anything else, and still be up to date.
COMMON_TO_THEMES = ("source", "data", "labels", "words")


@dataclass(frozen=True)
class Origin:
    """`inputs` has a digest of each input that the file depends on, under that input's name."""

    subject: str = ""
    """What the file shows: a lesson, the course or the talk."""
    inputs: dict[str, str] = field(default_factory=dict)

    def differences(self, other: "Origin") -> list[str]:
        """The inputs that both depend on, and that were not the same."""
        return [name for name, mine in self.inputs.items() if other.inputs.get(name, mine) != mine]

    def plus(self, **inputs: object) -> "Origin":
        digests = {name: digest(value)[:16] for name, value in inputs.items()}
        return Origin(self.subject, self.inputs | digests)

    def only(self, *names: str) -> "Origin":
        return Origin(self.subject, {n: d for n, d in self.inputs.items() if n in names})

    def without(self, *names: str) -> "Origin":
        return self.only(*self.inputs.keys() - names)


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
