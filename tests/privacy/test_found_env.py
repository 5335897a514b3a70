"""A .env file that is merely found sends nothing away. Only settings are read: nothing connects."""

import os
from pathlib import Path

import pytest

from kgarev import InputError, Settings
from kgarev.privacy.hosts import remote_host

FAR = "KGAREV_ENDPOINT=https://far.invalid/v1\nKGAREV_MODEL=m\n"
NEAR = "KGAREV_ENDPOINT=http://127.0.0.1:8080/v1\nKGAREV_MODEL=m\n"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("http://LocalHost:1/v1", None),
        ("http://127.8.0.1", None),
        ("bolt://[::1]:7687", None),
        ("http://127.0.0.1.far.invalid", "127.0.0.1.far.invalid"),
        ("http://localhost.far.invalid", "localhost.far.invalid"),
        ("http://localhost:secret@far.invalid", "far.invalid"),
        ("http://far.invalid\\@localhost", "far.invalid"),
        ("http://localhost\\@far.invalid", "far.invalid"),
        (" neo4j+s://192.0.2.1", "192.0.2.1"),
    ],
)
def test_which_addresses_are_off_this_machine(url, host):
    assert remote_host(url) == host


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (FAR, "an endpoint off this machine (far.invalid)"),
        ("export kgarev_endpoint=http://me:secret@far.invalid\nKGAREV_MODEL=m", "(far.invalid)"),
        ("KGAREV_TAVILY_URL=https://far.invalid", "a search service"),
        ("KGAREV_WEB=yes\nTAVILY_API_KEY=secret", "turns on web search"),
        ("NEO4J_URI=neo4j+s://far.invalid", "a Neo4j server"),
        ("KGAREV_NEO4J_URI=bolt://far.invalid\nKGAREV_GRAPH=neo4j", "a Neo4j server"),
        ("KGAREV_SETTINGS=inner/settings.yaml", "to which the .env file in this folder leads"),
        ("KGAREV_HOME=inner", "to which the .env file in this folder leads"),
        ("KGAREV_MODEL=nobody/huge", "a download of the model nobody/huge"),
        ("KGAREV_ENCODER=nobody/huge\n" + NEAR, "a download of the model nobody/huge"),
    ],
)
def test_it_is_refused_unless_it_is_named(write, monkeypatch, text, words):
    monkeypatch.delenv("KGAREV_HOME")
    Path("inner").mkdir()
    write("endpoint: https://far.invalid/v1\nmodel: m", "inner/settings.yaml")
    write(text, ".env")
    with pytest.raises(InputError, match=r"--settings \.env.*environment.*home") as caught:
        Settings()
    assert words in str(caught.value) and "secret" not in str(caught.value)
    assert Settings(settings=".env").replace(strict=True).model_fields_set > {"settings", "strict"}


def test_the_user_may_choose_any_address(write, monkeypatch, kgarev):
    write(FAR, ".env")
    assert "--settings .env" in kgarev.error("corpus", "list")
    assert Settings(endpoint="http://localhost:1").endpoint == "http://localhost:1"
    assert kgarev.json("corpus", "list", "--settings", ".env") == {"corpora": []}
    assert Settings().endpoint == "https://far.invalid/v1"
    monkeypatch.delenv("KGAREV_SETTINGS")
    write("KGAREV_STRICT=true", ".env")
    (Path(os.environ["KGAREV_HOME"]) / "settings.yaml").write_text("endpoint: https://far.invalid\nmodel: m")
    assert (Settings().endpoint, Settings().strict) == ("https://far.invalid", True)


def test_a_server_that_it_chooses_gets_no_secret_of_the_shells(write, monkeypatch):
    for name in ("KGAREV_API_KEY", "NEO4J_PASSWORD", "TAVILY_API_KEY"):
        monkeypatch.setenv(name, "secret")
    write(NEAR, ".env")
    assert Settings().api_key is Settings().replace(strict=True).api_key is None
    assert Settings(settings=".env").api_key.get_secret_value() == "secret"
    write(NEAR + "KGAREV_API_KEY=${NEO4J_PASSWORD}", ".env")
    assert Settings().api_key.get_secret_value() == "${NEO4J_PASSWORD}"
    for text in ("NEO4J_URI=bolt://localhost", "KGAREV_TAVILY_URL=http://localhost"):
        write(text, ".env")
        with pytest.raises(InputError, match="chooses where your"):
            Settings()


def test_another_programs_server_is_left_alone(write):
    write("NEO4J_URI=bolt://far.invalid\nKGAREV_GRAPH=hpo\nKGAREV_WEB=false", ".env")
    assert Settings().neo4j_uri is Settings().replace(graph="neo4j").neo4j_uri is None


def test_it_cannot_switch_to_the_users_own_server(write):
    write("KGAREV_GRAPH=neo4j", ".env")
    with pytest.raises(InputError, match=r"far\.invalid"):
        Settings(settings=write("neo4j_uri: bolt://far.invalid\ngraph: hpo", "mine.yaml"))


def test_a_folder_that_it_chooses_starts_no_download(write, monkeypatch, tmp_path):
    monkeypatch.delenv("KGAREV_HOME")
    monkeypatch.setenv("PLACE", str(tmp_path))
    write("KGAREV_HOME=${PLACE}/inner", ".env")
    settings = Settings().replace(strict=True)
    assert settings.home == tmp_path / "inner"
    settings.check_download(settings.encoder, "home")
    with pytest.raises(InputError, match="download"):
        settings.check_download("nobody/huge", "home")
