"""Settings: from flags, then the environment and `.env`, then a YAML file."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PrivateAttr,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

from kgarev.errors import InputError
from kgarev.privacy import found_env
from kgarev.privacy.hub import DEFAULT_MODEL, is_downloaded
from kgarev.setting_sources import (
    default_home,
    found_variables,
    given,
    is_env_file,
    read_env_file,
    read_layers,
)

_Location = Annotated[Path, AfterValidator(lambda path: Path(os.path.expanduser(path)).absolute())]  # noqa: PTH111
_Name = Annotated[str, Field(min_length=1)]
SERVER_GRAPH = found_env.SERVER_GRAPH
_LANGUAGE_MODELS = ("model", "knowledge_model")
_OTHER_MODELS = ("encoder", "reranker", "entailment_model")
_SECRETS = ("api_key", "endpoint", "neo4j_uri", "neo4j_password", "tavily_api_key", "tavily_url", "token")


class Settings(BaseModel):
    """What to answer with. Keyword arguments count as flags; a wrong one raises `InputError`."""

    model_config = ConfigDict(frozen=True, validate_default=True, hide_input_in_errors=True)
    _found: dict[str, str] = PrivateAttr(default_factory=dict)
    """The source of each value that comes from a `.env` file which the user did not name."""

    settings: _Location | None = None
    """The YAML or `.env` file. None means settings.yaml under the home, if there is one."""
    home: _Location = Field(default_factory=default_home)
    graph: _Name = "med"
    offline: bool = False
    """Whether to download no file of a graph. `med` is then built from its core and earlier downloads."""
    model: _Name | None = None
    """None means the default model with the shipped proposer."""
    adapter: _Location | None = None
    endpoint: str | None = Field(default=None, repr=False)
    api_key: SecretStr | None = None
    timeout: float = Field(default=60, gt=0, allow_inf_nan=False)
    retries: int = Field(default=2, ge=0, le=10)
    concurrency: int = Field(default=4, ge=1, le=64)
    reasoning_effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | None = None
    """For a model at the endpoint. None leaves it to the server."""
    reasoning_tokens: int = Field(default=2048, ge=0, le=1_000_000)
    deep: bool = False
    """Whether a large local model proposes from its own knowledge, and judges absent triplets."""
    knowledge_model: _Name | None = None
    knowledge: Literal["needed", "always", "never"] = "needed"
    encoder: _Name = "sentence-transformers/all-MiniLM-L6-v2"
    lexical: bool = False
    """Whether to do without the encoder."""
    reviewer: _Location | None = None
    false_accepts: float | None = Field(default=None, gt=0, le=0.5, allow_inf_nan=False)
    """None means the rate that the reviewer was trained for."""
    suggestions: int | None = Field(default=None, ge=0, le=10)
    """The most predictions beside any list. None means five, only where the question asks for candidates."""
    device: _Name = "auto"
    max_revisions: int = Field(default=2, ge=0, le=10)
    beam: int = Field(default=4, ge=1, le=32)
    depth: int = Field(default=2, ge=0, le=10)
    samples: int | None = Field(default=None, ge=0, le=64)
    """None means 4 from a model that gives no probabilities, and none from one that does."""
    max_claims: int = Field(default=100_000, ge=1)
    query_seconds: float = Field(default=30, gt=0, le=86_400, allow_inf_nan=False)
    strict: bool = False
    closed_world: bool = False
    corpus: _Name | None = None
    rerank: bool = False
    reranker: _Name = "cross-encoder/ms-marco-MiniLM-L6-v2"
    entailment_model: _Name = "cross-encoder/nli-deberta-v3-small"
    web: bool = False
    tavily_api_key: SecretStr | None = None
    tavily_url: str | None = Field(default=None, repr=False)
    """None means Tavily's own."""
    explain: bool = False
    writer: _Location | None = None
    """None means the knowledge model."""
    unverified: bool = False
    token: SecretStr | None = None
    """What clients of `kgarev serve` must send."""
    request_seconds: float = Field(default=120, gt=0, le=86_400, allow_inf_nan=False)
    """How long a request to `kgarev serve` or `kgarev mcp` may wait and run."""
    neo4j_uri: str | None = Field(default=None, repr=False)
    """With it, the default graph is the one on that server."""
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr | None = None
    neo4j_database: str | None = None

    def __init__(self, **flags: Any) -> None:
        values, found = found_env.limited(read_layers(flags, Settings.model_fields))
        try:
            super().__init__(**values)
        except ValidationError as error:
            raise InputError(_explain(error)) from None
        self._found.update(found)
        for setting in _OTHER_MODELS if self.endpoint else (*_LANGUAGE_MODELS, *_OTHER_MODELS):
            if name := getattr(self, setting):
                self.check_download(name, setting)

    def replace(self, **flags: Any) -> "Settings":
        """These settings with some changed, checked again. None flags are unset."""
        kept, changes = {name: getattr(self, name) for name in self.model_fields_set}, given(flags)
        if "endpoint" in changes and kept.get("api_key") is None:
            kept.pop("api_key", None)  # It was withheld from the old endpoint only.
        replaced = Settings(**(kept | changes))
        replaced._found.update({name: source for name, source in self._found.items() if name not in changes})
        return replaced

    @property
    def chooses_knowledge_model(self) -> bool:
        """Whether the user has asked for a model that knows medicine, by its name or in general."""
        is_named = bool(self.knowledge_model or (self.model and not self.adapter))
        return is_named or self.deep or self.knowledge == "always"

    def check_download(self, model: str, *settings: str) -> None:
        """Refuse to download a model, other than a default, that a `.env` file which was merely found chose.

        `settings` are those that may have led to the model, such as the home whose corpus names it.
        """
        defaults = DEFAULT_MODEL, *(Settings.model_fields[n].default for n in _OTHER_MODELS)
        sources = [self._found[name] for name in settings if name in self._found]
        if sources and model not in defaults and not is_downloaded(model):
            raise found_env.refusal(sources[0], f"would start a download of the model {model}")

    @field_validator("endpoint", "tavily_url")
    @classmethod
    def _is_url(cls, url: str | None) -> str | None:
        if url is not None:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError("it should be a URL such as http://localhost:11434/v1")
        return url

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if self.strict and self.closed_world:
            raise InputError("The settings strict and closed_world exclude each other; turn one of them off.")
        if self.endpoint and not self.model:
            raise InputError("An endpoint needs the name of a model that it serves; give one with --model.")
        if self.endpoint and self.adapter:
            raise InputError("An adapter works only with a local model; drop the adapter or the endpoint.")
        if self.web and not self.tavily_api_key:
            raise InputError("Web search needs a key for Tavily; set TAVILY_API_KEY, or drop --web.")
        if self.api_key is None and _is_openai(self.endpoint):
            # Kept out of `model_fields_set`, so that `replace` never carries the key to another endpoint.
            self.__dict__["api_key"] = _openai_key(self.settings)
        if self.neo4j_uri and "graph" not in self.model_fields_set:
            self.__dict__["graph"] = SERVER_GRAPH
        return self


def load_settings(settings_file: Path | None = None, **flags: Any) -> Settings:
    """The settings in force. None flags are unset."""
    return Settings(**given({"settings": settings_file} | flags))


def _explain(error: ValidationError) -> str:
    problem = error.errors()[0]
    name = str(problem["loc"][0])
    cause = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    # A URL may hold a password.
    value = "" if name in _SECRETS else f" {problem['input']!r:.60}"
    return (
        f"Bad value{value} for the setting {name}: {cause[0].lower()}{cause[1:]}; "
        f"correct the flag, KGAREV_{name.upper()} or the settings file."
    )


def _is_openai(endpoint: str | None) -> bool:
    parts = urlsplit(endpoint or "")
    return (parts.scheme, parts.netloc.lower().removesuffix(":443")) == ("https", "api.openai.com")


def _openai_key(named: Path | None) -> SecretStr | None:
    name = "OPENAI_API_KEY"
    variables = read_env_file(named) if named and is_env_file(named) else found_variables()
    key = os.environ.get(name) or variables.get(name)
    return SecretStr(key) if key else None
