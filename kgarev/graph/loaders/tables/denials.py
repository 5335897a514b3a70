"""Finds the rows that deny their edge, or cast doubt on it.

A row that denies its edge is a recorded negative. One that only doubts it is no fact either way.
"""

import re
from collections.abc import Mapping

import polars as pl

from kgarev.graph.loaders.tables.columns import key_of

_LINK = "association|relationship|relation|link|interaction"
# These say the same under any heading.
_DENIES = (
    rf"not(\|.*)?|negated|(refuted|disproved|disproven)( evidence)?|ruled out|no ({_LINK})"
    r"|not (associated|linked|related|causal|causative)"
)
_DOUBTS = (
    r"(disputed|conflicting|contradictory|insufficient|no reported|no)( evidence)|disputed|contradicted"
    rf"|retracted|no known (\w+ )?({_LINK})|not (supported|replicated)"
)
# These count only in a column that grades the edge: "negative" may also be a strand or a charge.
_FAILS = (
    r"false|no|negative|absent|excluded( \(0%\))?|rejected|ambiguous|conflicting|inconclusive|unsupported"
    r"|unconfirmed|invalid|incorrect|failed|ineffective|no effect|(likely )?benign"
    r"|not (confirmed|significant|observed|present|effective)"
)
_GRADING = re.compile(
    r".*(qualifier|classification|validity|evidence|association|assertion|verdict|result|outcome|conclusion"
    r"|confidence|significance|frequency|polarity|status)(s|title|label|level|type)?"
)
_TRUTH = re.compile(r"(is)?(label|true|truth|valid|correct|confirmed|verified|supported|associated|present)")
_WITHDRAWN = re.compile(r"(is)?(retracted|disputed|rejected)")
_NAMING = re.compile(r".*(name|symbol|synonym|alias|gene)(s|es)?")  # NOT is also the name of a gene.
_TRUE = "true|t|yes|y|1"
_NEGATION_DENIES = f"{_TRUE}|negative|excluded|absent|{_DENIES}"
_NEGATION_AFFIRMS = (
    "|false|f|no|n|0|positive|present|associated|confirmed|definitive|strong|moderate|supportive|limited"
)
_NOT = re.compile(r"(?i)(?:biolink:)?(?:(is|are|does|do)[ _])?not[ _|]+(?!only)([^\W_]+)(.*)")


def denies(negation: pl.Expr, others: Mapping[int, str]) -> pl.Expr:
    """`others` has the heading of each column that plays no role."""
    cells = [pl.col(str(n)) for n, heading in others.items() if not _NAMING.fullmatch(key_of(heading))]
    return pl.any_horizontal(_says(negation, _NEGATION_DENIES), *(_says(cell, _DENIES) for cell in cells))


def doubts(negation: pl.Expr, others: Mapping[int, str]) -> pl.Expr:
    cells = (_says(pl.col(str(n)), _doubting_words(key_of(heading))) for n, heading in others.items())
    return pl.any_horizontal(_says(negation, _DOUBTS), *cells)


def is_unclear(negation: pl.Expr) -> pl.Expr:
    return ~_says(negation, f"{_NEGATION_AFFIRMS}|{_NEGATION_DENIES}|{_DOUBTS}")


def affirmed(label: str) -> str:
    """A relation without its "not": "enables" for NOT|enables, and "treats" for "does not treat"."""
    if not (parts := _NOT.fullmatch(label)):
        return label
    auxiliary, verb, rest = parts.groups(default="")
    if auxiliary.lower() in ("does", "do"):
        verb = "has" if verb.lower() == "have" else re.sub(r"(?<=[sxh])s$", "es", verb.lower() + "s")
    return f"{verb}{rest}"


def _doubting_words(heading: str) -> str:
    if _TRUTH.fullmatch(heading):
        return f"{_DOUBTS}|{_FAILS}|0|-1|f|n"
    if _WITHDRAWN.fullmatch(heading):
        return f"{_DOUBTS}|{_TRUE}"
    return f"{_DOUBTS}|{_FAILS}" if _GRADING.fullmatch(heading) else _DOUBTS


def _says(cell: pl.Expr, words: str) -> pl.Expr:
    """Whether the whole cell is one of the words. A spreadsheet may have made 1.0 of 1."""
    return cell.str.contains(rf"(?i)^(?:{words.replace(' ', '[ _-]')})(?:\.0?)?$").fill_null(False)
