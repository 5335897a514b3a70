"""The errors that kgarev raises on purpose. Each message is one line: the cause, then the cure."""


class KgarevError(Exception):
    """Something failed that was not the caller's doing. The command line exits with status 1."""


class InputError(KgarevError):
    """A question, file, name or setting is wrong. The command line exits with status 2."""


class LimitError(KgarevError):
    """A reading would take too long, or give too much. The answer is an abstention that says so."""


class ModelError(KgarevError):
    """A language model cannot be loaded or reached, or its reply is unusable."""


class SearchError(KgarevError):
    """The web search service failed. The answer goes on without it, and says so."""


class StoredDataError(KgarevError):
    """A stored graph, index or checkpoint is damaged, stale, or from a newer release."""
