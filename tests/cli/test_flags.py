"""Each flag of `kgarev answer` reaches the setting of its name, and beats the environment."""

import pytest


@pytest.mark.parametrize(
    ("flag", "setting", "in_environment", "expected"),
    [
        ("--beam=2", "beam", "9", 2),
        ("--depth=0", "depth", "9", 0),
        ("--samples=3", "samples", "9", 3),
        ("--suggestions=0", "suggestions", "9", 0),
        ("--max-revisions=1", "max_revisions", "9", 1),
        ("--false-accepts=0.01", "false_accepts", "0.2", 0.01),
        ("--knowledge=never", "knowledge", "always", "never"),
        ("--knowledge-model=mine", "knowledge_model", "other", "mine"),
        ("--device=cpu", "device", "cuda", "cpu"),
        ("--unverified", "unverified", "false", True),
        ("--rerank", "rerank", "false", True),
        ("--no-closed-world", "closed_world", "true", False),
        ("--no-strict", "strict", "true", False),
        ("--no-explain", "explain", "true", False),
        ("--no-web", "web", "true", False),
    ],
)
def test_a_flag_sets_its_setting(run, loop, monkeypatch, flag, setting, in_environment, expected):
    monkeypatch.setenv(f"KGAREV_{setting.upper()}", in_environment)
    assert run("answer", "Is it so?", flag).status == 0
    assert getattr(loop.settings, setting) == expected


@pytest.mark.parametrize("command", [("check", "a", "b", "c"), ("verify", "A text.")])
def test_deep_reaches_the_commands_that_review(run, loop, command):
    run(*command, "--deep")
    assert loop.settings.deep
