"""Every word that a model is shown. A tuned model gets the context and the text; others get the rest too."""

from collections.abc import Iterable, Sequence

from kgarev.graph.schema import Relation

KEEP = "keep"
WRONG_TYPES = "wrong types"
UNKNOWN_VERB = "unknown relation"
UNKNOWN_NAME = "unknown name"

_NOTATION = """\
You translate a question into one line that says what it asks of a knowledge graph. You never answer it.
Names in the question were replaced by their type and a capital letter. A triplet is HEAD VERB TAIL, in the
direction of the relations listed below. An end is a letter, a type standing for any entity of that type
("other TYPE" for a second one), or words of the question in double quotes, for a name that has no letter.
If no listed verb says exactly what is asked, write your own in double quotes; never use a neighbouring one.
"""

READ_INSTRUCTIONS = f"""\
{_NOTATION}Join triplets with "and" or "or", and put "not" before one that is denied. The line is one of:
check: TRIPLETS (yes or no, true or false); check not: TRIPLETS (the whole is denied)
list TYPE: TRIPLETS (also for multiple choice); count TYPE: TRIPLETS; top TYPE by TYPE: TRIPLETS
describe: X (what is known of X); explain: X, Y (why or how); path: X, Y; none (not about this graph)
After the triplets, add "; except X" for a name to leave out, and '; unread "WORDS"' for any condition that
the triplets do not express. The graph's relations are:
"""

REPAIR_INSTRUCTIONS = f"""\
{_NOTATION}A triplet that was read from the question failed, for the reason given after it. Reply with the
repaired triplet alone, if the repair says just what the question says. Otherwise reply "{KEEP}".
The examples are about another graph. The relations of this one are:
"""

REPAIR_EXAMPLES = (
    (f"Was film X made by director Y?\nFailed: X directs Y; {WRONG_TYPES}. Repair:", "Y directs X"),
    (f'Did director X pay for film Y?\nFailed: X "funds" Y; {UNKNOWN_VERB}. Repair:', KEEP),
    (
        f'Who made Casablanka?\nFailed: director directs "Casablanka"; {UNKNOWN_NAME}, near X. Repair:',
        "director directs X",
    ),
)

RECALL_INSTRUCTIONS = """\
You are a biomedical expert. Answer the last line with up to three names, separated by commas, and nothing
else. Prefer those that bear on the topic. Give genes by their official symbols.
"""

# From outside medicine, because a small model copies the names in its examples.
RECALL_EXAMPLES = (
    (
        "Topic: Why is the Danube so busy?\nThe Danube flows through which countries?",
        "Germany, Austria, Hungary",
    ),
    ("Topic: How did Beethoven change music?\nBeethoven composed which symphonies?", "Eroica, Pastoral"),
)


def schema_context(relations: Iterable[Relation]) -> str:
    """One line for each pair of types, with the verbs between them."""
    verbs: dict[tuple[str, str], list[str]] = {}
    for relation in relations:
        verbs.setdefault((relation.head.lower(), relation.tail.lower()), []).append(relation.name)
    lines = (f"{head} {', '.join(sorted(names))} {tail}\n" for (head, tail), names in sorted(verbs.items()))
    return "".join(lines) + "Question:"


def read_examples(relations: Sequence[Relation]) -> tuple[tuple[str, str], ...]:
    """Made from the graph's own relations, since a small model imitates more than it reads."""
    pairs = [("How long is a piece of string?", "none")]
    for relation in dict.fromkeys((relations[-1], *relations[1::-1])):
        head, verb, tail = relation.head.lower(), relation.name, relation.tail.lower()
        said = relation.wording.format
        pairs += [
            (f"Is it true that {said(head=f'{head} X', tail=f'{tail} Y')}?", f"check: X {verb} Y"),
            (f"{said(head=f'Which {head}', tail=f'{tail} X')}?", f"list {head}: {head} {verb} X"),
            (f"{said(head=f'{head} X', tail=f'which {tail}')}?", f"list {tail}: X {verb} {tail}"),
        ]
    return (
        *pairs,
        (f"It is not so that {said(head='Abc1', tail=f'{tail} X')}.", f'check: not "Abc1" {verb} X'),
        (f"What do you know about {head} X?", "describe: X"),
    )


def read_text(question: str, option_types: Sequence[str]) -> str:
    options = f" Options: {'/'.join(sorted(option_types)).lower()}" if option_types else ""
    return f" {question}{options}\n"


def repair_text(question: str, triplet: str, reason: str, near: Sequence[str] = ()) -> str:
    return (
        f" {question}\nFailed: {triplet}; {reason}{', near ' + ' or '.join(near) if near else ''}. Repair:\n"
    )


def recall_text(question: str, blank: str, failed: Sequence[str] = ()) -> str:
    avoid = f"\nThe graph does not support {'; '.join(failed)}. Name others." if failed else ""
    return f"Topic: {question}{avoid}\n{blank}?"
