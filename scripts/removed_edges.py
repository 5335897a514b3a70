"""Four-option questions about Hetionet edges, with distractors that are as well connected as the answer."""

import random
from collections import Counter
from collections.abc import Iterator

import polars as pl

from kgarev.graph.data import GraphData

LABELS = "ABCD"
NEAREST = 10
# For each relation: the end that the options stand for, and model-written wordings that name the other.
WORDINGS = {
    "CtD": ("head", ["Which of these drugs treats {}?", "Which one is a treatment for {}?"]),
    "CbG": ("tail", ["Which of these genes does {} bind?", "{} binds to which of the following?"]),
    "DaG": ("tail", ["Which of these genes is associated with {}?", "Which gene has been linked to {}?"]),
    "CcSE": ("tail", ["Which of these side effects can {} cause?", "Which one is a side effect of {}?"]),
    "DpS": ("tail", ["Which of these is a symptom of {}?", "Which symptom does {} present with?"]),
}


def make_rows(data: GraphData, relation: str, count: int, chance: random.Random) -> Iterator[dict]:
    """Question rows. Each `needs` one edge, which is to be removed."""
    nodes, edges = pl.DataFrame(data.nodes), pl.DataFrame(data.edges)
    # A name that two entries share would leave open which is meant.
    plain = nodes.filter(pl.struct("type", pl.col("name").str.to_lowercase()).is_unique())
    names = dict(plain.select("id", "name").rows())
    varied, wordings = WORDINGS[relation]
    fixed = "tail" if varied == "head" else "head"
    own = edges.filter(pl.col("relation") == relation).select(fixed, varied).sort(fixed, varied).rows()
    removed = chance.sample([pair for pair in own if all(end in names for end in pair)], count)
    degrees = Counter(option for _, option in own)
    degrees.subtract(option for _, option in removed)
    for subject, right in removed:
        linked = set(edges.filter(pl.col(fixed) == subject)[varied])
        rivals = [option for option in degrees if option in names and option not in linked]
        chance.shuffle(rivals)
        rivals.sort(key=lambda option: abs(degrees[option] - degrees[right]))
        options = [right, *chance.sample(rivals[:NEAREST], len(LABELS) - 1)]
        chance.shuffle(options)
        yield {
            "set": f"degree-matched choice, {relation}",
            "question": chance.choice(wordings).format(names[subject]),
            "options": dict(zip(LABELS, (names[option] for option in options), strict=True)),
            "kind": "choice",
            "answer": LABELS[options.index(right)],
            "needs": [[right, relation, subject] if varied == "head" else [subject, relation, right]],
        }
