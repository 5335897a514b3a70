"""Biomedical answers that a knowledge graph supports, with the evidence.

The names in `__all__` are public, and all else is private. Each is imported on first use, which keeps the
command line quick to start.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from kgarev.privacy.hub import disable_telemetry

if TYPE_CHECKING:
    from kgarev.answering.explanation.evidence_map import EvidenceMap
    from kgarev.api import Kgarev
    from kgarev.claims import Answer, Claim, Entity, Match
    from kgarev.errors import InputError, KgarevError, ModelError, StoredDataError
    from kgarev.factcheck.results import Verification
    from kgarev.graph.merge.publish import merge_graphs
    from kgarev.serialization import to_json
    from kgarev.settings import Settings

__all__ = [
    "Answer",
    "Claim",
    "Entity",
    "EvidenceMap",
    "InputError",
    "Kgarev",
    "KgarevError",
    "Match",
    "ModelError",
    "Settings",
    "StoredDataError",
    "Verification",
    "merge_graphs",
    "to_json",
]

# Every entry point imports this package first, and so none can miss it.
disable_telemetry()

_MODULES = {
    "api": ("Kgarev",),
    "claims": ("Answer", "Claim", "Entity", "Match"),
    "errors": ("InputError", "KgarevError", "ModelError", "StoredDataError"),
    "answering.explanation.evidence_map": ("EvidenceMap",),
    "factcheck.results": ("Verification",),
    "graph.merge.publish": ("merge_graphs",),
    "serialization": ("to_json",),
    "settings": ("Settings",),
}

if not TYPE_CHECKING:  # Seen by a type checker, this would make every misspelt name pass.

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"kgarev.{module}"), name)
        raise AttributeError(f"module 'kgarev' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
