import os
from pathlib import Path

import pytest

from kgarev.errors import InputError
from kgarev.settings import Settings, load_settings

CONFIGS = Path(__file__).parents[2] / "configs"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


def refusal(*arguments, **flags):
    with pytest.raises(InputError) as caught:
        load_settings(*arguments, **flags)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_flags_beat_the_environment_which_beats_dotenv_which_beats_yaml(monkeypatch):
    file = write("s.yaml", "graph: yaml\nmodel: yaml\ndevice: yaml\nknowledge_model: yaml\n")
    write(".env", "\ufeffKGAREV_GRAPH=dot\nKGAREV_MODEL=dot\nKGAREV_DEVICE=dot\nANOTHER_PROGRAM=1\n")
    monkeypatch.setenv("KGAREV_GRAPH", "env")
    monkeypatch.setenv("KGAREV_MODEL", "env")
    found = load_settings(file, graph="flag", model=None)
    assert (found.graph, found.model, found.device, found.knowledge_model) == ("flag", "env", "dot", "yaml")


def test_the_yaml_file_is_the_chosen_one_or_else_that_of_the_home(monkeypatch):
    write(Path(os.environ["KGAREV_HOME"]) / "settings.yaml", "graph: usual\nretries: 5")
    write("other/settings.yaml", "graph: other")
    assert Settings().graph == "usual"
    assert Settings(home="other").graph == "other"
    monkeypatch.setenv("KGAREV_SETTINGS", str(write("named.yaml", "graph: named")))
    assert (Settings().graph, Settings().retries) == ("named", 2)
    assert load_settings(write("flag.yaml", "graph: flag")).graph == "flag"


def test_paths_in_yaml_start_from_its_folder(tmp_path):
    found = load_settings(write("team/s.yaml", "reviewer: mine\nadapter: ~/tuned\nmodel:\n"))
    assert (found.reviewer, found.adapter, found.model) == (
        tmp_path / "team/mine",
        Path.home() / "tuned",
        None,
    )


def test_an_empty_variable_or_file_is_unset(monkeypatch):
    monkeypatch.setenv("KGAREV_ENDPOINT", "")
    assert load_settings(write("s.yaml", "# nothing\n")).endpoint is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("closed-world: true", "'closed-world' in s.yaml; did you mean 'closed_world'?"),
        ("zzz: 1", "use one of home, graph,"),
        ("graph: a\nmodel: [b\nstrict: true", "s.yaml, line 3: this is not valid YAML"),
        ("graph: !!python/object/apply:os.getcwd []", "not valid YAML"),
        ("- graph", "does not hold settings"),
        ("max_revisions: -1", "Bad value -1 for the setting max_revisions"),
        ("timeout: soon", "Bad value 'soon' for the setting timeout"),
        ("knowledge: often", "'needed', 'always' or 'never'"),
        ("strict: true\nclosed_world: true", "exclude each other"),
        ("endpoint: http://localhost:8080/v1", "needs the name of a model"),
        ("endpoint: http://localhost:8080/v1\nmodel: m\nadapter: a", "only with a local model"),
        ("endpoint: localhost:8080\nmodel: m", "should be a URL such as"),
        ("endpoint: http://localhost:port\nmodel: m", "for the setting endpoint"),
    ],
)
def test_a_wrong_file_is_explained(text, expected):
    assert expected in refusal(write("s.yaml", text))


def test_other_wrong_sources_are_explained(monkeypatch):
    assert "No such file" in refusal(Path("missing.yaml"))
    assert "did you mean 'graph'?" in refusal(grahp="x")
    assert "123456" not in refusal(write("s.yaml", "api_key: [123456]"))
    monkeypatch.setenv("KGAREV_STRICT", "perhaps")
    assert "KGAREV_STRICT" in refusal()
    Path(".env").write_bytes("KGAREV_GRAPH=x".encode("utf-16"))
    assert "save it as UTF-8" in refusal()


def test_a_key_never_selects_an_endpoint(monkeypatch):
    for name in ("OPENAI_API_KEY", "KGAREV_API_KEY"):
        monkeypatch.setenv(name, "secret")
    monkeypatch.setenv("OPENAI_BASE_URL", "https://example.org/v1")
    assert (Settings().endpoint, Settings().model) == (None, None)
    assert "secret" not in repr(Settings())


@pytest.mark.parametrize(
    ("endpoint", "gets_key"),
    [
        ("https://api.openai.com/v1", True),
        ("https://API.OpenAI.com:443/v1/", True),
        ("http://api.openai.com/v1", False),
        ("https://api.openai.com.example.org/v1", False),
        ("https://api.openai.com@example.org/v1", False),
        ("http://localhost:11434/v1", False),
    ],
)
def test_the_openai_key_is_for_openai_alone(monkeypatch, endpoint, gets_key):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    assert (Settings(endpoint=endpoint, model="m").api_key is not None) == gets_key


def test_the_openai_key_does_not_follow_a_change_of_endpoint():
    write(".env", "OPENAI_API_KEY=secret")
    remote = Settings(endpoint="https://api.openai.com/v1", model="m", retries=0)
    assert (
        remote.api_key.get_secret_value()
        == remote.replace(strict=True).api_key.get_secret_value()
        == "secret"
    )
    moved = remote.replace(endpoint="http://localhost:8080/v1", model=None)
    assert (moved.api_key, moved.model, moved.retries) == (None, "m", 0)


@pytest.mark.parametrize("name", ["openai", "ollama", "llama-cpp"])
def test_the_examples_for_servers_load(name):
    assert load_settings(CONFIGS / f"{name}.yaml").endpoint.endswith("/v1")


def test_the_local_examples_are_the_defaults():
    defaults = Settings().model_dump(exclude={"settings"})
    write(".env", (CONFIGS / "example.env").read_text())
    assert load_settings(CONFIGS / "local.yaml").model_dump(exclude={"settings"}) == defaults
