"""`kgarev check`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kgarev.claims import DISCLAIMER, CheckedClaim, Claim
from kgarev.cli import flags
from kgarev.cli.common import JsonFlag, note, opened, print_json, reporting, safe, show
from kgarev.cli.triplets import TripletRow, read_triplets
from kgarev.errors import InputError
from kgarev.factcheck.results import LABELS, standing_of
from kgarev.serialization import to_json

if TYPE_CHECKING:
    from kgarev.api import Kgarev
    from kgarev.settings import Settings

BATCH_SIZE = 256


@flags.taking(flags.REVIEWING)
def check(
    chosen: "Settings",
    triplet: Annotated[list[str] | None, typer.Argument(metavar="HEAD RELATION TAIL", hidden=True)] = None,
    source: Annotated[
        Path | None,
        typer.Option("--input", metavar="FILE", help="A table of triplets; - is standard input."),
    ] = None,
    pin: flags.Pin = None,
    as_json: JsonFlag = False,
) -> None:
    """Look a triplet up in the graph, and let the reviewer judge it if it is absent.

    Each part is a name or an ID, in quotes if it has spaces.

    \b
    kgarev check FBN1 "associated with" "Marfan syndrome"
    kgarev check --input triplets.tsv --json
    """
    match triplet or [], source:
        case [head, relation, tail], None:
            from kgarev.cli.view import claim_view

            with opened(chosen) as kgarev:
                claim = kgarev.check(head, relation, tail, pins=flags.pins(pin))
            if as_json:
                print_json(to_json(claim))
            else:
                show(claim_view(claim), *_host_notices(claim.sent_to))
        case [], Path() if pin:
            raise InputError("--pin is for one triplet; in a file, write the ID in place of the name.")
        case [], Path() as file:
            _check_file(chosen, file, as_json)
        case words, None:
            raise InputError(
                f"A triplet has 3 parts, not {len(words)}; give HEAD RELATION TAIL with quotes around any "
                "that has spaces, or a file with --input."
            )
        case _:
            raise InputError("--input brings its own triplets; drop it, or drop the triplet.")


def _check_file(chosen: "Settings", source: Path, as_json: bool) -> None:
    from kgarev.api import Kgarev

    rows = read_triplets(source)
    counts: Counter[str] = Counter()
    hosts: tuple[str, ...] = ()
    with reporting(plain=True) as progress, Kgarev(chosen, progress=progress) as kgarev:
        # An unknown graph ends the run here, and does not become an error in every row.
        _ = kgarev.schema
        for row, result in _results(kgarev, rows):
            if isinstance(result, CheckedClaim):
                hosts = result.sent_to
                qualified = _with_subtypes(kgarev, row, result)
                outcome, data, text = _reported(qualified, result, chosen.closed_world)
                counts[outcome] += 1
            else:
                counts["with errors"] += 1
                data, text = {"line": row.line, "error": result}, f"error: {safe(result)}"
            if as_json:
                print_json(data)
            else:
                show(f"line {row.line}: {text}")
    if not as_json:
        show("", DISCLAIMER, *_host_notices(hosts))
    note(f"Done: {', '.join(f'{count:,} {what}' for what, count in counts.most_common())}.")


def _with_subtypes(kgarev: "Kgarev", row: TripletRow, claim: Claim) -> TripletRow:
    """Mark a denial as unchecked if the graph records the triplet only for a subtype of what it names."""
    if not row.negated or claim.verdict != "confirmed":
        return row
    ends = (row.triplet[0], claim.head), (row.triplet[2], claim.tail)
    subtypes = (end for name, end in ends if kgarev.link(name, end.type)[0].entity.identity != end.identity)
    return replace(row, unchecked=(*row.unchecked, *(f"recorded only for {end.name}" for end in subtypes)))


def _reported(row: TripletRow, claim: Claim, closed_world: bool) -> tuple[str, dict[str, Any], str]:
    """The label under which a row is counted, its JSON and its line of text.

    A verdict is about the triplet alone. If the row denies or qualifies the triplet, the line starts with the
    standing of the whole row.
    """
    from kgarev.cli.view import claim_line

    claim = replace(claim, negated=row.negated)
    standing = standing_of(claim, closed_world, limited=bool(row.unchecked))
    data = to_json(claim) | {"standing": standing, "unchecked": list(row.unchecked), "line": row.line}
    if not (row.negated or row.unchecked):
        return claim.verdict, data, claim_line(claim)
    notes = ["the row denies the triplet"] if row.negated else []
    notes += (f"not checked: {safe(cell)}" for cell in row.unchecked)
    return LABELS[standing], data, f"{LABELS[standing]} ({'; '.join(notes)}). The triplet {claim_line(claim)}"


def _host_notices(hosts: Sequence[str]) -> list[str]:
    return [f"The names were looked up off this machine, at {host}." for host in hosts]


def _results(kgarev: "Kgarev", rows: Sequence[TripletRow]) -> Iterator[tuple[TripletRow, CheckedClaim | str]]:
    """Pair each row with its checked claim, or with an error message."""
    for start in range(0, len(rows), BATCH_SIZE):
        batch = rows[start : start + BATCH_SIZE]
        checked = iter(_check_all(kgarev, [row.triplet for row in batch if not row.problem]))
        for row in batch:
            yield row, row.problem or next(checked)


def _check_all(kgarev: "Kgarev", triplets: Sequence[tuple[str, str, str]]) -> Sequence[CheckedClaim | str]:
    """Check a batch. If it is refused, split it in halves until the bad rows are found."""
    try:
        return kgarev.check_all(triplets) if triplets else []
    except InputError as error:
        if len(triplets) == 1:
            return [str(error)]
    middle = len(triplets) // 2
    return [*_check_all(kgarev, triplets[:middle]), *_check_all(kgarev, triplets[middle:])]
