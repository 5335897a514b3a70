"""What graph formats 1 and 2 lack, or hold wrongly. It applies to stored, pushed and mirrored graphs alike.

These rules describe released formats, so they stay as they are when a loader changes.
"""

import json
import re

from kgarev.graph.loaders.labels import is_causal

NOT_OBSERVED = "not observed in the patients examined"
"""The reason that these formats give for an HPO row with a frequency of 0/n or "Excluded"."""
_NOT_PRESENT = "annotated as NOT present"
_NONE_SEEN = re.compile(r"0+/\d+|0+(\.0+)?%")
_CAUSAL_IN_HETIONET = ("CuG", "CdG", "Gr>G")


def was_causal(relation_id: str, verb: str) -> bool:
    """For a relation that was stored without the field. Only three of Hetionet's do not say so by verb."""
    return relation_id in _CAUSAL_IN_HETIONET or is_causal(verb)


def is_false_denial(properties: str | None) -> bool:
    """Whether a negative row is one that the HPO gives for one sex only, or for a few patients (0/n)."""
    fields = json.loads(properties or "{}")
    # A row that the user added always has a source, and the HPO's own never do.
    if "source" in fields or fields.get("reason") not in ([NOT_OBSERVED], [_NOT_PRESENT]):
        return False
    none_seen = any(map(_NONE_SEEN.fullmatch, fields.get("frequency", ())))
    return "sex" in fields or (none_seen and fields["reason"] == [NOT_OBSERVED])
