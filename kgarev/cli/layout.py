"""The pieces of a page in the terminal. Every text passes through `safe`, and none is read as markup."""

from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from kgarev.claims import DISCLAIMER
from kgarev.cli.common import safe

_WIDEST = 100


def styled(text: str, style: str = "") -> Text:
    """A text made safe for the terminal, in a rich style such as "bold"."""
    return Text.assemble((safe(text), style))


def columns(rows: Iterable[tuple[str, RenderableType]]) -> list[RenderableType]:
    """A grid of labels, each with its content wrapped beside it. No rows give an empty list."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, content in rows:
        grid.add_row(styled(label), content)
    return [grid] if grid.row_count else []


def section(title: str, body: Sequence[RenderableType]) -> list[RenderableType]:
    """A bold title above an indented body. An empty body gives an empty list."""
    return [Text(), styled(title, "bold"), Padding(Group(*body), (0, 0, 0, 2))] if body else []


def page(*parts: RenderableType, caveats: Iterable[str] = ()) -> RenderableType:
    """The parts, then any caveats, then the line that says that this is not medical advice."""
    ending = section("Caveats", columns(("-", styled(caveat)) for caveat in caveats))
    return Constrain(Group(*parts, *ending, Text(), styled(DISCLAIMER, "dim")), _WIDEST)
