"""Biomedical answers that a knowledge graph supports, with the evidence.

The names in `__all__` are public, and all else is private. Each is imported on first use, which keeps the
command line quick to start.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kgarev.api import Kgarev
    from kgarev.claims import Answer, Claim, Entity, Match
    from kgarev.errors import InputError, KgarevError, ModelError, StoredDataError
    from kgarev.serial import to_json
    from kgarev.settings import Settings

__all__ = [
    "Answer",
    "Claim",
    "Entity",
    "InputError",
    "Kgarev",
    "KgarevError",
    "Match",
    "ModelError",
    "Settings",
    "StoredDataError",
    "to_json",
]

_MODULES = {
    "api": ("Kgarev",),
    "claims": ("Answer", "Claim", "Entity", "Match"),
    "errors": ("InputError", "KgarevError", "ModelError", "StoredDataError"),
    "serial": ("to_json",),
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
