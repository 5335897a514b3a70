"""`kgarev verify`."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kgarev.cli import flags
from kgarev.cli.common import JsonFlag, note, opened, print_json, show
from kgarev.errors import InputError
from kgarev.factcheck.results import MAX_TEXT, fails
from kgarev.serialization import to_json
from kgarev.storage.text_files import STANDARD_INPUT, read_text

if TYPE_CHECKING:
    from kgarev.settings import Settings

GATE_FAILED = 3


@flags.taking(flags.REVIEWING | flags.MODELS | flags.SOURCES)
def verify(
    chosen: "Settings",
    text: Annotated[str | None, typer.Argument(metavar="TEXT", hidden=True)] = None,
    file: Annotated[Path | None, typer.Option("--file", metavar="FILE", help="A file of one text.")] = None,
    source: Annotated[
        Path | None, typer.Option("--input", metavar="FILE", help="Texts as JSON lines; - is standard input.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", metavar="FILE", help="Where their results go. Run again to resume."),
    ] = None,
    gate: Annotated[
        Literal["contradicted", "unsupported", "unchecked"] | None,
        typer.Option(
            "--fail-on", help="Exit with status 3 if the text stands so or worse, or was not all read."
        ),
    ] = None,
    pin: flags.Pin = None,
    as_json: JsonFlag = False,
) -> None:
    """Fact-check a text, claim by claim. With no text, it reads standard input.

    \b
    kgarev verify "Marfan syndrome is linked to FBN1. It presents with scoliosis."
    kgarev verify --file essay.txt --fail-on unsupported
    kgarev verify --input texts.jsonl --output results.jsonl
    """
    if sum(given is not None for given in (text, file, source)) > 1:
        raise InputError("A text, --file and --input exclude each other; give one of them.")
    if source is not None:
        if pin:
            raise InputError("--pin is for one text; in a file, write the ID in place of the name.")
        from kgarev.cli.batch import verify_file

        statuses = verify_file(chosen, source, output)
    elif output is not None:
        raise InputError("--output goes with --input; for one text, use --json and redirect the output.")
    else:
        statuses = [_verify_one(chosen, _text(text, file), flags.pins(pin), as_json)]
    if gate and (failed := sum(fails(status, gate) for status in statuses)):
        counts = f"{failed:,} of {len(statuses):,} failed --fail-on {gate}."
        note(counts if source else f"Failed: {statuses[0]}.")
        raise typer.Exit(GATE_FAILED)


def _text(text: str | None, file: Path | None) -> str:
    if text is None and file is None and sys.stdin.isatty():
        raise InputError("There is no text; give one in quotes, with --file, or on standard input.")
    if text is None or text == "-":
        return read_text(file or STANDARD_INPUT, MAX_TEXT)
    # A file's name, even a mistyped one, must not pass the gate in place of the file.
    if len(text.encode(errors="replace")) < 255 and (
        Path(text).is_file() or re.fullmatch(r"\S+\.(?:txt|md)", text)
    ):
        return read_text(Path(text), MAX_TEXT)
    return text


def _verify_one(chosen: "Settings", text: str, pins: dict[str, str], as_json: bool) -> str:
    from kgarev.cli.verify_view import verification_view
    from kgarev.questions.limits import checked_text

    checked_text(text, "text", MAX_TEXT)
    with opened(chosen) as kgarev:
        found = kgarev.verify(text, pins=pins)
    if as_json:
        print_json(to_json(found))
    else:
        show(verification_view(found))
    return found.status
