"""Which of the given files plays which part in a format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kgarev.errors import InputError
from kgarev.graph.loaders.files import Source


@dataclass(frozen=True)
class Roles:
    """The given files, by the part that each plays in a format, such as "nodes" or "edges"."""

    files: Mapping[str, Sequence[Source]]
    where: str
    """The paths that the user gave, for messages."""

    def all(self, role: str) -> Sequence[Source]:
        return self.files.get(role, ())

    def optional(self, role: str) -> Source | None:
        found = self.all(role)
        if len(found) > 1:
            raise InputError(f"Both {found[0]} and {found[1]} hold the {role}; name only the files to load.")
        return found[0] if found else None

    def one(self, role: str, usual_name: str) -> Source:
        if source := self.optional(role):
            return source
        raise InputError(f"The {role} file ({usual_name}) is missing from {self.where}; add it to the paths.")
