"""Reads the sources of settings: flags, the environment, a `.env` file and a YAML file."""

import os
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from dotenv import dotenv_values
from platformdirs import user_data_path

from kgarev.errors import InputError
from kgarev.privacy.found_env import Layer

FOUND_ENV = Path(".env")
_PATH_KEYS = ("home", "adapter", "reviewer", "writer")
# Neo4j's and Tavily's variables are also known without our prefix.
_USUAL_VARIABLES = {
    "tavily_api_key": ("tavily_api_key",),
    "neo4j_uri": ("neo4j_uri",),
    "neo4j_user": ("neo4j_user", "neo4j_username"),
    "neo4j_password": ("neo4j_password",),
    "neo4j_database": ("neo4j_database",),
}


def default_home() -> Path:
    return user_data_path("kgarev", appauthor=False)


def read_layers(flags: Mapping[str, Any], names: Collection[str]) -> list[Layer]:
    """What each source gives for the settings of those `names`, the strongest first."""
    _check_keys(flags, names, "")
    environment = _from_variables(os.environ, names)
    chosen = environment | dict(flags)
    named = chosen.pop("settings", None)
    if is_env_file(named):
        dotenv = Layer(_from_variables(read_env_file(Path(str(named))), names))
    else:
        dotenv = Layer(_read_found_env(names), "The .env file in this folder")
        chosen["settings"] = named

    if file := chosen.get("settings") or dotenv.values.get("settings"):
        file, by_user = Path(os.path.expanduser(str(file))), bool(chosen.get("settings"))  # noqa: PTH111
    else:
        home = chosen.get("home") or dotenv.values.get("home") or default_home()
        file = Path(os.path.expanduser(str(home))) / "settings.yaml"  # noqa: PTH111
        by_user = bool(chosen.get("home")) or file.parent == default_home()
        if not file.is_file():
            return [Layer(flags), Layer(environment), dotenv]
    found = None if by_user or not dotenv.found else f"{file}, to which the .env file in this folder leads,"
    return [Layer(flags), Layer(environment), dotenv, Layer(_read_yaml(file, names), found)]


def is_env_file(path: object) -> bool:
    """Such as .env, .env.local or work.env."""
    parts = Path(str(path)).name.split(".")
    return "env" in parts[1:] and parts[-1] not in ("yaml", "yml")


def read_env_file(file: Path, interpolate: bool = True) -> dict[str, str | None]:
    try:
        with file.expanduser().open(encoding="utf-8-sig") as stream:
            return dotenv_values(stream=stream, interpolate=interpolate)
    except OSError as error:
        raise _unreadable(file, error) from None
    except UnicodeDecodeError:
        raise InputError(f"The settings file {file} is not UTF-8; save it as UTF-8.") from None


def found_variables(interpolate: bool = False) -> dict[str, str | None]:
    """Those of the `.env` in the current folder. A folder of that name is often a virtual environment."""
    return read_env_file(FOUND_ENV, interpolate) if FOUND_ENV.exists() and not FOUND_ENV.is_dir() else {}


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _read_found_env(names: Collection[str]) -> dict[str, Any]:
    """`${NAME}` is filled in only in paths. Elsewhere it could put a secret of the shell's in a request."""
    values = _from_variables(found_variables(), names)
    if paths := [key for key in (*_PATH_KEYS, "settings") if "${" in values.get(key, "")]:
        values |= _from_variables(found_variables(interpolate=True), paths)
    return values


def _from_variables(variables: Mapping[str, str | None], names: Collection[str]) -> dict[str, Any]:
    """An empty variable is unset. One that names no setting is left to other programs."""
    known = {variable.lower(): value for variable, value in variables.items() if value}
    values = {}
    for name in names:
        for variable in (f"kgarev_{name}", *_USUAL_VARIABLES.get(name, ())):
            if variable in known:
                values[name] = known[variable]
                break
    return values


def _read_yaml(file: Path, names: Collection[str]) -> dict[str, Any]:
    import yaml

    try:
        data = yaml.safe_load(file.read_bytes())
    except OSError as error:
        raise _unreadable(file, error) from None
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{file}, line {mark.line + 1}" if mark else str(file)
        raise InputError(f"{where}: this is not valid YAML; write one 'name: value' a line.") from None
    if not isinstance(data, dict | None):
        raise InputError(f"{file} does not hold settings; write one 'name: value' a line.")
    values = {str(key): value for key, value in (data or {}).items()}
    _check_keys(values, names, f" in {file}")
    if "settings" in values:
        raise InputError(f"{file} names another settings file; remove its 'settings' line.")
    for key in _PATH_KEYS:
        if isinstance(values.get(key), str):
            values[key] = file.parent / Path(values[key]).expanduser()
    return given(values)


def _unreadable(file: Path, error: OSError) -> InputError:
    return InputError(f"Cannot read the settings file {file}: {error.strerror}; check the path.")


def _check_keys(values: Mapping[str, Any], names: Collection[str], where: str) -> None:
    known = [name for name in names if name != "settings"]
    for key in values:
        if key not in names:
            close = get_close_matches(key.lower().removeprefix("kgarev_"), known, n=1)
            cure = f"did you mean '{close[0]}'?" if close else f"use one of {', '.join(known)}."
            raise InputError(f"Unknown setting '{key}'{where}; {cure}")
