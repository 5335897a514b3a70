"""Settings: from flags, then the environment and `.env`, then a YAML file."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    AliasChoices,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic.fields import FieldInfo
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from kgarev.errors import InputError

_Location = Annotated[Path, AfterValidator(lambda path: Path(os.path.expanduser(path)).absolute())]  # noqa: PTH111
_Name = Annotated[str, Field(min_length=1)]
SERVER_GRAPH = "neo4j"
_PATH_KEYS = ("home", "adapter", "reviewer", "writer")
_SECRETS = ("api_key", "endpoint", "neo4j_uri", "neo4j_password", "tavily_api_key", "tavily_url", "token")


def _default_home() -> Path:
    return user_data_path("kgarev", appauthor=False)


def _usual(*names: str) -> AliasChoices:
    """Neo4j's and Tavily's variables are known without our prefix."""
    return AliasChoices(*(f"kgarev_{name}" for name in names[:1]), *names)


class Settings(BaseSettings):
    """What to answer with. Keyword arguments count as flags; a wrong one raises `InputError`."""

    model_config = SettingsConfigDict(
        env_prefix="KGAREV_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",  # A .env file is shared with other programs. Flags and YAML keys are checked apart.
        frozen=True,
    )

    settings: _Location | None = None
    """The YAML file. None means settings.yaml under the home, if there is one."""
    home: _Location = Field(default_factory=_default_home)
    graph: _Name = "hpo"
    model: _Name | None = None
    """None means the default model with the shipped proposer."""
    adapter: _Location | None = None
    endpoint: str | None = None
    api_key: SecretStr | None = None
    timeout: float = Field(default=60, gt=0, allow_inf_nan=False)
    retries: int = Field(default=2, ge=0, le=10)
    concurrency: int = Field(default=4, ge=1, le=64)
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
    tavily_api_key: SecretStr | None = Field(default=None, validation_alias=_usual("tavily_api_key"))
    tavily_url: str | None = None
    """None means Tavily's own."""
    explain: bool = False
    writer: _Location | None = None
    """None means the knowledge model."""
    unverified: bool = False
    token: SecretStr | None = None
    """What clients of `kgarev serve` must send."""
    request_seconds: float = Field(default=120, gt=0, le=86_400, allow_inf_nan=False)
    """How long a request to `kgarev serve` or `kgarev mcp` may wait and run."""
    neo4j_uri: str | None = Field(default=None, validation_alias=_usual("neo4j_uri"), repr=False)
    """With it, the default graph is the one on that server."""
    neo4j_user: str = Field(default="neo4j", validation_alias=_usual("neo4j_user", "neo4j_username"))
    neo4j_password: SecretStr | None = Field(default=None, validation_alias=_usual("neo4j_password"))
    neo4j_database: str | None = Field(default=None, validation_alias=_usual("neo4j_database"))

    def __init__(self, **flags: Any) -> None:
        _check_keys(flags, "")
        try:
            super().__init__(**flags)
        except ValidationError as error:
            raise InputError(_explain(error)) from None
        except UnicodeDecodeError:
            raise InputError("The .env file in this folder is not UTF-8; save it as UTF-8.") from None

    def replace(self, **flags: Any) -> "Settings":
        """These settings with some changed, checked again. None flags are unset."""
        kept = {name: getattr(self, name) for name in self.model_fields_set}
        return Settings(**(kept | _given(flags)))

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, dotenv_settings, _YamlSource(settings_cls)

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
            self.__dict__["api_key"] = _openai_key()
        if self.neo4j_uri and "graph" not in self.model_fields_set:
            self.__dict__["graph"] = SERVER_GRAPH
        return self


def load_settings(settings_file: Path | None = None, **flags: Any) -> Settings:
    """The settings in force. None flags are unset."""
    return Settings(**_given({"settings": settings_file} | flags))


class _YamlSource(PydanticBaseSettingsSource):
    """The file that the earlier sources name, or else the one in the home that they name."""

    def get_field_value(self, field: FieldInfo, field_name: str) -> tuple[Any, str, bool]:
        return self().get(field_name), field_name, False

    def __call__(self) -> dict[str, Any]:
        if chosen := self.current_state.get("settings"):
            return _read_yaml(Path(str(chosen)).expanduser())
        usual = Path(str(self.current_state.get("home") or _default_home())).expanduser() / "settings.yaml"
        return _read_yaml(usual) if usual.is_file() else {}


def _read_yaml(file: Path) -> dict[str, Any]:
    import yaml

    try:
        data = yaml.safe_load(file.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read the settings file {file}: {error.strerror}; check the path.") from None
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{file}, line {mark.line + 1}" if mark else str(file)
        raise InputError(f"{where}: this is not valid YAML; write one 'name: value' a line.") from None
    if not isinstance(data, dict | None):
        raise InputError(f"{file} does not hold settings; write one 'name: value' a line.")
    values = {str(key): value for key, value in (data or {}).items()}
    _check_keys(values, f" in {file}")
    if "settings" in values:
        raise InputError(f"{file} names another settings file; remove its 'settings' line.")
    for key in _PATH_KEYS:
        if isinstance(values.get(key), str):
            values[key] = file.parent / Path(values[key]).expanduser()
    return _given(values)


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _check_keys(values: dict[str, Any], where: str) -> None:
    known = [name for name in Settings.model_fields if name != "settings"]
    for key in values:
        if key not in Settings.model_fields:
            close = get_close_matches(key.lower().removeprefix("kgarev_"), known, n=1)
            cure = f"did you mean '{close[0]}'?" if close else f"use one of {', '.join(known)}."
            raise InputError(f"Unknown setting '{key}'{where}; {cure}")


def _explain(error: ValidationError) -> str:
    problem = error.errors()[0]
    name = str(problem["loc"][0]).removeprefix("kgarev_")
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


def _openai_key() -> SecretStr | None:
    name = "OPENAI_API_KEY"
    key = os.environ.get(name) or dotenv_values(".env", encoding="utf-8-sig").get(name)
    return SecretStr(key) if key else None
