"""What a load or an update read, merged and skipped."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class FileRead:
    file: str
    holds: str
    """Edges, nodes or synonyms."""
    rows: int
    columns: Mapping[str, str]
    """From each role to the column that was taken for it."""


@dataclass
class Skipped:
    file: str
    reason: str
    lines: list[int]

    def __str__(self) -> str:
        shown, more = ", ".join(map(str, self.lines[:10])), len(self.lines) - 10
        noun = "lines" if len(self.lines) > 1 else "line"
        rest = f" and {more:,} more" if more > 0 else ""
        return f"{self.file}, {noun} {shown}{rest}: {self.reason}"


@dataclass
class LoadReport:
    """Filled in by whatever reads the files."""

    read: list[FileRead] = field(default_factory=list)
    merged: dict[str, int] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    """Rows that could not be used."""
    notes: list[str] = field(default_factory=list)

    def skip(self, file: object, reason: str, lines: Iterable[int]) -> None:
        if numbers := list(lines):
            same = (one for one in self.skipped if (one.file, one.reason) == (str(file), reason))
            if earlier := next(same, None):
                earlier.lines += numbers
            else:
                self.skipped.append(Skipped(str(file), reason, numbers))

    def merge(self, what: str, count: int) -> None:
        self.merged = dict(Counter(self.merged) + Counter({what: count}))

    def skipped_in(self, file: object) -> int:
        return sum(len(one.lines) for one in self.skipped if one.file == str(file))
