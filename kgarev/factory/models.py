"""The models and the sources of passages that the settings choose, each made when it is first needed."""

from collections.abc import Collection, Hashable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from kgarev.answering.explanation.approved_answers import read_writer
from kgarev.literature.passages import PassageSource
from kgarev.literature.web_search import Web
from kgarev.models.base import LanguageModel
from kgarev.models.cross_encoder import CrossEncoder
from kgarev.models.encoder import SentenceEncoder
from kgarev.models.local import LocalModel, fits_a_gpu
from kgarev.models.proposer import ProposerCheckpoint, find_proposer, read_proposer
from kgarev.models.reply_cache import ReplyCache
from kgarev.privacy.hub import DEFAULT_MODEL, KNOWLEDGE_MODEL, KNOWLEDGE_MODEL_SIZE, is_downloaded
from kgarev.progress import Progress
from kgarev.settings import Settings

if TYPE_CHECKING:
    from kgarev.literature.retrieval import Corpus

_Model = TypeVar("_Model")


def language_model(settings: Settings, name: str, adapter: Path | None, progress: Progress) -> LanguageModel:
    """At the endpoint if one is set, else on this machine."""
    if settings.endpoint:
        from kgarev.models.endpoint import EndpointModel

        key = settings.api_key.get_secret_value() if settings.api_key else None
        return EndpointModel(
            name,
            settings.endpoint,
            key,
            settings.timeout,
            settings.retries,
            settings.concurrency,
            settings.reasoning_effort,
            settings.reasoning_tokens,
        )
    return LocalModel(name, adapter, settings.device, progress)


class Models:
    def __init__(
        self,
        settings: Settings,
        proposer_slot: Path,
        progress: Progress,
        sharing: "Models | None",
    ) -> None:
        self._loaded: dict[Hashable, Any] = sharing._loaded if sharing else {}
        self._settings, self._progress = settings, progress
        self._slot = proposer_slot
        self._corpus: Corpus | None = None
        if settings.corpus:
            from kgarev.literature.corpus_store import CorpusStore

            shelf = CorpusStore(settings.home, settings.device, progress)
            settings.check_download(shelf.info(settings.corpus).encoder, "home")
            self._corpus = shelf.open(settings.corpus, settings.reranker if settings.rerank else None)

    @property
    def taught(self) -> Collection[str] | None:
        return self._proposer.words if self._proposer else None

    @cached_property
    def reader(self) -> ReplyCache:
        tuned = self._proposer.model if self._proposer else DEFAULT_MODEL
        if not self._settings.model:
            self._settings.check_download(tuned, "adapter" if self._settings.adapter else "home")
        model = self._language_model(self._settings.model or tuned, self._adapter)
        return ReplyCache(model, keeps=not self._settings.endpoint)

    @cached_property
    def knower(self) -> LanguageModel | None:
        """Proposes from its own knowledge. None unless the user has chosen one, or has it at hand."""
        return None if self._settings.knowledge == "never" else self._chosen

    @cached_property
    def general(self) -> LanguageModel:
        """For prose and guesses: the model that knows medicine, or else the reader's, untuned."""
        return self._chosen or self._language_model(DEFAULT_MODEL, None)

    @cached_property
    def writer(self) -> LanguageModel:
        if self._settings.writer is None:
            return self.general
        tuned = read_writer(self._settings.writer)
        self._settings.check_download(tuned[0], "writer")
        return self._shared(tuned, LocalModel(*tuned, self._settings.device, self._progress))

    @cached_property
    def entailment(self) -> CrossEncoder:
        name = self._settings.entailment_model
        return self._shared(name, CrossEncoder(name, self._settings.device, self._progress))

    @cached_property
    def reranker(self) -> CrossEncoder:
        """Judges how well a candidate's evidence answers a question."""
        name = self._settings.reranker
        return self._shared(name, CrossEncoder(name, self._settings.device, self._progress))

    @cached_property
    def encoder(self) -> SentenceEncoder:
        name = self._settings.encoder
        return self._shared(name, SentenceEncoder(name, self._settings.device, self._progress))

    @cached_property
    def sources(self) -> dict[Literal["passages", "web"], PassageSource]:
        settings = self._settings
        sources: dict[Literal["passages", "web"], PassageSource] = (
            {"passages": self._corpus} if self._corpus else {}
        )
        if settings.web and settings.tavily_api_key:
            sources["web"] = Web(
                settings.tavily_api_key.get_secret_value(), settings.tavily_url, settings.timeout
            )
        return sources

    @property
    def web_searches(self) -> int:
        return sum(source.searches for source in self.sources.values() if isinstance(source, Web))

    def local(self, name: str) -> LocalModel:
        """An untuned model on this machine. All who ask for it share one copy."""
        return self._shared((name, None), LocalModel(name, None, self._settings.device, self._progress))

    def advice_on_deep(self) -> tuple[str, ...]:
        """For an abstention that a model's knowledge might mend, unless one was asked, or is ruled out."""
        if self._settings.knowledge == "never" or self._settings.endpoint or self.knower:
            return ()
        advice = "--deep might help: a model that knows medicine then proposes facts for the graph to check."
        download = f" Its first use downloads {KNOWLEDGE_MODEL} ({KNOWLEDGE_MODEL_SIZE})."
        return (advice if is_downloaded(KNOWLEDGE_MODEL) else advice + download,)

    def close(self) -> None:
        if self._corpus:
            self._corpus.close()

    @cached_property
    def _chosen(self) -> LanguageModel | None:
        settings = self._settings
        if settings.knowledge_model:
            return self._language_model(settings.knowledge_model, None)
        if settings.model and not settings.adapter:
            return self.reader
        if settings.chooses_knowledge_model:
            settings.check_download(KNOWLEDGE_MODEL, "deep", "knowledge")
        elif not (is_downloaded(KNOWLEDGE_MODEL) and fits_a_gpu(KNOWLEDGE_MODEL, settings.device)):
            return None
        return self._language_model(KNOWLEDGE_MODEL, None)

    def _language_model(self, name: str, adapter: Path | None) -> LanguageModel:
        model = language_model(self._settings, name, adapter, self._progress)
        return model if self._settings.endpoint else self._shared((name, adapter), model)

    def _shared(self, key: Hashable, unloaded: _Model) -> _Model:
        model: _Model = self._loaded.setdefault((key, self._settings.device), unloaded)
        return model

    @cached_property
    def _adapter(self) -> Path | None:
        if self._settings.model or self._settings.adapter:
            return self._settings.adapter
        return find_proposer(self._slot)

    @cached_property
    def _proposer(self) -> ProposerCheckpoint | None:
        return read_proposer(self._adapter) if self._adapter else None
