"""What a request's `deep` may do. It can never start a download that the server's owner did not ask for."""

from typing import Any, Literal

from kgarev.errors import InputError
from kgarev.privacy.hub import KNOWLEDGE_MODEL, KNOWLEDGE_MODEL_SIZE, is_downloaded
from kgarev.settings import Settings

DeepState = Literal["on", "available", "unavailable"]


def deep_state(settings: Settings) -> DeepState:
    """It is on if the owner chose a model that knows medicine, and available if the default one is here."""
    if settings.knowledge == "never":
        return "unavailable"
    if settings.chooses_knowledge_model:
        return "on"
    return "available" if is_downloaded(KNOWLEDGE_MODEL) else "unavailable"


def deep_settings(settings: Settings, deep: bool | None) -> dict[str, Any]:
    """The settings that a request's `deep` changes. `InputError` says why the server does not allow it."""
    if not deep:
        return {} if deep is None else {"knowledge": "never", "deep": False}
    if settings.knowledge == "never":
        raise InputError("This server was started with --knowledge never; leave deep out.")
    if (state := deep_state(settings)) == "unavailable":
        raise InputError(
            f"Deep needs a download of {KNOWLEDGE_MODEL_SIZE}, which no request can start; leave deep out, "
            "or have the server started with --deep."
        )
    return {"deep": True} if state == "available" else {}
