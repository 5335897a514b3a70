"""`kgarev eval`."""

from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from kgarev.cli import flags
from kgarev.cli.common import JsonFlag, print_json, reporting, show
from kgarev.errors import InputError

if TYPE_CHECKING:
    from kgarev.settings import Settings


@flags.taking(flags.REVIEWING | flags.MODELS | flags.SOURCES | flags.WRITING)
def evaluate(
    chosen: "Settings",
    sources: Annotated[
        list[str], Argument(metavar="FILE...", help="Question sets, or hf:NAME for a dataset.")
    ],
    methods: Annotated[
        list[str] | None,
        Option(
            "--method",
            metavar="NAME",
            help="kgarev (default), paper, baselines, ablations, all, or one of them.",
        ),
    ] = None,
    most: Annotated[
        int | None, Option("--sample", metavar="N", min=1, help="At most so many questions of each set.")
    ] = None,
    seed: Annotated[int, Option("--seed", metavar="N", help="Decides the sample.")] = 0,
    incomplete: Annotated[
        bool, Option("--incomplete", help='Also ask the rows that say "complete": false.')
    ] = False,
    output: Annotated[
        Path | None, Option("--output", metavar="FILE", help="Keeps each prediction. Run again to resume.")
    ] = None,
    failures: Annotated[bool, Option("--failures", help="List each failure, by step.")] = False,
    prose: Annotated[bool, Option("--prose", help="Judge the answers' text, and not their values.")] = False,
    types: Annotated[
        list[str] | None,
        Option("--names-of", metavar="TYPE", help="Only such names count in the prose's F1."),
    ] = None,
    judge: Annotated[
        str | None, Option("--judge", metavar="MODEL", help="Ranks the methods' prose, pair by pair.")
    ] = None,
    sheet: Annotated[
        Path | None, Option("--sheet", metavar="FILE", help="Write a blinded CSV for people to rate.")
    ] = None,
    ratings: Annotated[bool, Option("--ratings", help="The files are rated sheets: sum them up.")] = False,
    key: Annotated[
        Path | None, Option("--key", metavar="FILE", help="Their key (default: beside the first).")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure accuracy, prose and cost on question sets, beside baselines and ablations.

    \b
    kgarev eval questions.jsonl --graph hetionet --closed-world
    kgarev eval questions.jsonl --method all --sample 30 --output predictions.jsonl
    kgarev eval medddx.jsonl --method paper --deep --sample 50 --output predictions.jsonl
    kgarev eval cases.jsonl --prose --method kgarev --method direct --sheet rate.csv
    kgarev eval rate.csv --ratings
    """
    from kgarev.cli.batch_output import RunSetup, check_output, locked
    from kgarev.cli.eval_view import prose_view, results_view
    from kgarev.evaluate import run
    from kgarev.evaluate.methods import method_names, settings_for
    from kgarev.evaluate.pairwise import Comparison, PairwiseJudge
    from kgarev.evaluate.prediction_log import PredictionLog, open_log
    from kgarev.evaluate.prose import prose_figures, text_of
    from kgarev.evaluate.rating_sheet import check_sheet, key_of, write_sheet
    from kgarev.evaluate.sets import read_sets, sample
    from kgarev.factory.destinations import Destinations
    from kgarev.factory.models import language_model
    from kgarev.graph.catalog import Catalog

    if ratings or key:
        return _sum_up(list(map(Path, sources)), key, as_json)
    prose = bool(prose or types or judge or sheet)
    names, sets = method_names(methods or [], prose), read_sets(sources, incomplete, prose)
    chosen = settings_for(methods or [], chosen)
    if judge and len(names) < 2:
        raise InputError("A judge compares methods; name at least two with --method.")
    if sheet:
        check_sheet(sheet)
    items = sample(sets.items, most, seed) if most else sets.items
    with reporting() as progress, ExitStack() as stack:
        catalog, log = Catalog.of(chosen, progress), PredictionLog()
        destinations = Destinations.of(chosen, catalog, {item.graph or chosen.graph for item in items})
        for notice in destinations.notices:
            progress(notice)
        for type in types or ():
            catalog.schema(items[0].graph or chosen.graph).type_named(type)
        if output:
            for source in sources:
                check_output(Path(source), output)
            stack.enter_context(locked(output, chosen.home))
            log = stack.enter_context(open_log(output))
        found = run.predict(items, names, chosen, lambda own: vars(RunSetup.of(own, catalog)), log, progress)
        if prose:
            texts = {name: list(map(text_of, own)) for name, own in found.items()}
            figures = list(prose_figures(items, found, chosen, types or (), progress))
            comparisons: list[Comparison] = []
            if judge:
                model = language_model(chosen, judge, None, progress)
                comparisons += PairwiseJudge(judge, model, log, progress)(items, texts)
            if sheet:
                write_sheet(sheet, items, texts)
                progress(f"The sheet is {sheet}. Keep its key, {key_of(sheet)}, from those who rate it.")
    about = {"left_out": sets.left_out, "sent_to": destinations.hosts}
    if prose and as_json:
        lists = {"prose": list(map(asdict, figures)), "ranking": list(map(asdict, comparisons))}
        return print_json(about | lists)
    if prose:
        return show(*prose_view(figures, comparisons), *destinations.notices)
    results = run.results(items, found)
    if as_json:
        return print_json({**about, "results": list(map(asdict, results))})
    return show(*results_view(results, sets.left_out, failures), *destinations.notices)


def _sum_up(sheets: list[Path], key: Path | None, as_json: bool) -> None:
    from kgarev.cli.eval_view import ratings_view
    from kgarev.evaluate.rating_sheet import key_of, read_ratings

    rated = read_ratings(sheets, key or key_of(sheets[0]))
    if as_json:
        print_json({"ratings": list(map(asdict, rated))})
    else:
        show(ratings_view(rated))
