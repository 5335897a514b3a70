"""The default language model, tuned and untuned, loaded once for all the tests of a process.

It is the real model, and its replies are deterministic, so each request is decoded once. The tests in
models/, and those that start kgarev in a process of its own, load models as a user's run does.
"""

import threading
from functools import cache

from kgarev.models.local import LocalModel
from kgarev.privacy.hub import DEFAULT_MODEL
from kgarev.progress import silent
from kgarev.storage.versions import shipped

_LOCK = threading.Lock()


def local_model(name, adapter=None, device="auto", progress=silent):
    """Takes the place of `LocalModel` in the factory."""
    if name == DEFAULT_MODEL and adapter in (None, shipped("proposer")) and device == "auto":
        return SharedModel(name, adapter, progress)
    return LocalModel(name, adapter, device, progress)


@cache
def _model_and_replies(name, adapter):
    return LocalModel(name, adapter), {}


class SharedModel:
    """Reports a load where a model of its own would load, so that tests can still count loads."""

    def __init__(self, name, adapter, progress):
        self._name, self._adapter, self._progress = name, adapter, progress
        self._used = False

    def complete(self, requests):
        if requests and not self._used:
            self._progress(f"Loading the model {self._name}")
            self._used = True
        with _LOCK:
            model, replies = _model_and_replies(self._name, self._adapter)
            new = [request for request in dict.fromkeys(requests) if request not in replies]
            replies.update(zip(new, model.complete(new), strict=True))
            return [replies[request] for request in requests]
