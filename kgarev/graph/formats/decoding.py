"""Tells Windows-1252 from UTF-8 as a file goes by."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from kgarev.errors import InputError

_UNDECODED = re.compile("[\udc80-\udcff]")
_DECODED = re.compile("[^\x00-\x7f\udc80-\udcff]")
# Zero bytes, and the five that Windows-1252 leaves undefined.
_NO_TEXT = re.compile("[\0\udc81\udc8d\udc8f\udc90\udc9d]")


@dataclass
class Decoder:
    """Takes lines that were read as UTF-8, with a lone surrogate for each byte that was not."""

    error: Callable[[int, str], InputError]
    legacy: bool
    """Whether Windows-1252 is allowed."""
    _unicode_line: int = 0
    _legacy_line: int = 0

    def __call__(self, first: int, lines: list[str]) -> list[str]:
        text = "\n".join(lines)

        def line_of(pattern: re.Pattern[str]) -> int:
            found = pattern.search(text)
            return first + text.count("\n", 0, found.start()) if found else 0

        if text.isascii() and "\0" not in text:
            return lines
        undecoded = line_of(_UNDECODED)
        if bad := line_of(_NO_TEXT) or undecoded * (not self.legacy):
            raise self.error(min(bad, undecoded or bad), "this is not UTF-8 text; save the file as UTF-8")
        self._unicode_line = self._unicode_line or line_of(_DECODED)
        self._legacy_line = self._legacy_line or undecoded
        if self._unicode_line and self._legacy_line:
            problem = f"this is not UTF-8, though line {self._unicode_line} is; save the whole file as UTF-8"
            raise self.error(self._legacy_line, problem)
        return text.encode(errors="surrogateescape").decode("cp1252").split("\n") if undecoded else lines
