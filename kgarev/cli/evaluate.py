"""`kgarev eval`."""

from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kgarev.cli import flags
from kgarev.cli.common import GraphFlag, JsonFlag, print_json, reporting, settings, show


def evaluate(
    sources: Annotated[
        list[str], Argument(metavar="FILE...", help="Question sets, or hf:NAME for a dataset.")
    ],
    methods: Annotated[
        list[str] | None,
        Option(
            "--method", metavar="NAME", help="kgarev (default), baselines, ablations, all, or one of them."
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
    graph: GraphFlag = None,
    as_json: JsonFlag = False,
    strict: flags.Strict = None,
    closed_world: flags.ClosedWorld = None,
    model: flags.Model = None,
    adapter: flags.Adapter = None,
    endpoint: flags.Endpoint = None,
    reviewer: flags.Reviewer = None,
    device: flags.Device = None,
) -> None:
    """Measure accuracy and cost on question sets, beside baselines and ablations.

    \b
    kgarev eval questions.jsonl --graph hetionet --closed-world
    kgarev eval questions.jsonl --method all --sample 30 --output predictions.jsonl
    """
    from kgarev.cli.eval_view import results_view
    from kgarev.cli.ledger import Stamp, check_output, locked
    from kgarev.evaluate import run
    from kgarev.evaluate.journal import Journal, journal_in
    from kgarev.evaluate.methods import method_names
    from kgarev.evaluate.sets import read_sets, sample
    from kgarev.library import Library

    chosen = settings(
        graph=graph,
        strict=strict,
        closed_world=closed_world,
        model=model,
        adapter=adapter,
        endpoint=endpoint,
        reviewer=reviewer,
        device=device,
    )
    names, sets = method_names(methods or []), read_sets(sources, incomplete)
    items = sample(sets.items, most, seed) if most else sets.items
    with reporting() as progress, ExitStack() as stack:
        library, journal = Library.of(chosen, progress), Journal()
        if output:
            for source in sources:
                check_output(Path(source), output)
            stack.enter_context(locked(output, chosen.home))
            journal = stack.enter_context(journal_in(output))
        results = [
            run.evaluate(items, name, chosen, lambda own: vars(Stamp.of(own, library)), journal, progress)
            for name in names
        ]
    if as_json:
        print_json({"left_out": sets.left_out, "results": [asdict(result) for result in results]})
    else:
        show(*results_view(results, sets.left_out, failures))
