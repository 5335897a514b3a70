"""Every word that a model is shown. A tuned model gets the context and the text; others get the rest too."""

from collections.abc import Iterable, Iterator, Sequence

from kgarev.graph.schema import Relation
from kgarev.phrasebook.inflection import with_s
from kgarev.phrasebook.schema_wording import askable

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
list TYPE: TRIPLETS (also for multiple choice); count TYPE: TRIPLETS; compare TYPE: X / Y VERB TYPE
top TYPE by TYPE: TRIPLETS (the first type with the most of the second; also "top 5", "top all" and "bottom")
describe: X (what is known of X); explain: X, Y (why or how); path: X, Y (how they are connected)
identify: X (its IDs or codes); common: X, Y (all that they share); contrast: X, Y (all that differs)
link: X, Y (whether they are connected); several (two separate questions); none (not about this graph)
In a triplet, "X, Y" means both names and "X / Y" either. Triplets that share a type make a chain.
After the triplets, as needed and in this order: "; TYPE more than N" (or fewer than, at least, at most,
exactly; N is a number or a name), "; among X, Y" for the only candidates, "; except X" to leave one out,
"; with frequency" or "; with onset" where it is asked how often or from what age one triplet holds, and
'; unread "WORDS"' for any condition that the triplets do not express. The graph's relations are:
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


def schema_context(relations: Iterable[Relation]) -> str:
    """One line for each pair of types, with the verbs between them."""
    verbs: dict[tuple[str, str], list[str]] = {}
    for relation in askable(relations):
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
    other = f"other {tail}" if head == tail else tail
    return (
        *pairs,
        (f"It is not so that {said(head='Abc1', tail=f'{tail} X')}.", f'check: not "Abc1" {verb} X'),
        (
            f"{said(head=f'Which {head}', tail=f'the most {with_s(tail)}')}?",
            f"top {head} by {other}: {head} {verb} {other}",
        ),
        *_chain_example(relations),
        (f"What do you know about {head} X?", "describe: X"),
    )


def _chain_example(relations: Sequence[Relation]) -> Iterator[tuple[str, str]]:
    for outer in relations:
        for inner in (
            r for r in relations if r.head == outer.tail and len({outer.head, r.head, r.tail}) == 3
        ):
            first, middle, last = outer.head.lower(), inner.head.lower(), inner.tail.lower()
            described = inner.wording.format(head=f"a {middle} that", tail=f"{last} X")
            question = outer.wording.format(head=f"Which {first}", tail=described)
            yield f"{question}?", f"list {first}: {first} {outer.name} {middle} and {middle} {inner.name} X"
            return


def reread_text(text: str, line: str, left_out: Sequence[str]) -> str:
    fault = f"does not account for {', '.join(left_out)}" if left_out else "does not fit the relations"
    return f"{text}The line `{line}` {fault}. Write a better one.\n"


def read_text(question: str, option_types: Sequence[str]) -> str:
    options = f" Options: {'/'.join(sorted(option_types)).lower()}" if option_types else ""
    return f" {question}{options}\n"


def repair_text(question: str, triplet: str, reason: str, near: Sequence[str] = ()) -> str:
    return (
        f" {question}\nFailed: {triplet}; {reason}{', near ' + ' or '.join(near) if near else ''}. Repair:\n"
    )
