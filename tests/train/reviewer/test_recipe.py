from pathlib import Path

import pytest
import yaml

from kgarev.errors import InputError
from kgarev.train.recipes import read_recipe
from kgarev.train.reviewer.recipe import ReviewerRecipe

SHIPPED = Path(__file__).parents[3] / "training" / "reviewer-cpu.yaml"


def test_the_cpu_recipe_spells_out_the_defaults():
    assert yaml.safe_load(SHIPPED.read_text()) == ReviewerRecipe().model_dump(mode="json")
    assert read_recipe(ReviewerRecipe, SHIPPED) == read_recipe(ReviewerRecipe)


@pytest.mark.parametrize("name", ["gpu", "gpu-8b", "multi-gpu"])
def test_the_gpu_recipes_are_valid_and_ask_for_one(name):
    assert read_recipe(ReviewerRecipe, SHIPPED.with_name(f"reviewer-{name}.yaml")).requires_gpu


def test_a_flag_beats_the_file_and_is_checked_alike(tmp_path):
    (tmp_path / "r.yaml").write_text("seed: 3\nacceptance: {min_auroc: 0.7}")
    recipe = read_recipe(
        ReviewerRecipe, tmp_path / "r.yaml", flags={"seed": None, "acceptance.false_accepts": 0.01}
    )
    assert (recipe.seed, recipe.acceptance.min_auroc, recipe.acceptance.false_accepts) == (3, 0.7, 0.01)
    with pytest.raises(InputError, match=r"wrong value for acceptance\.false_accepts"):
        read_recipe(ReviewerRecipe, flags={"acceptance.false_accepts": 5})


def test_minutes_beat_the_file_which_beats_the_defaults(tmp_path):
    (tmp_path / "r.yaml").write_text("minutes: 3\ntuning: {layers: null, learning_rate: 1e-4}")
    recipe = read_recipe(ReviewerRecipe, tmp_path / "r.yaml", minutes=0.5)
    assert (recipe.minutes, recipe.tuning.layers, recipe.tuning.learning_rate) == (0.5, None, 0.0001)
    assert recipe.tuning.lora_rank == 8


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"minuets: 3", "unknown key minuets; use one of minutes, "),
        (b"tuning: {rank: 3}", "unknown key tuning.rank; use one of .*lora_rank"),
        (b"split: {held_out: 2}", "wrong value for split.held_out"),
        (b"tuning: {layers: yes}", "wrong value for tuning.layers"),
        (b"tuning: 3", "wrong value for tuning"),
        (b"minutes: .nan", "wrong value for minutes"),
        (b"- a\n- b", "not a mapping"),
        (b"seed: 1\n  b: [", "not valid YAML at line 2"),
        (b"seed: !!python/name:os.getcwd", "not valid YAML"),
        (b"\xff\xfe", "not valid YAML"),
    ],
)
def test_a_bad_recipe_is_explained_in_one_line(tmp_path, content, message):
    (tmp_path / "r.yaml").write_bytes(content)
    with pytest.raises(InputError, match=message) as raised:
        read_recipe(ReviewerRecipe, tmp_path / "r.yaml")
    assert "\n" not in str(raised.value)


def test_a_missing_recipe_and_a_wrong_budget_are_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        read_recipe(ReviewerRecipe, tmp_path / "absent.yaml")
    with pytest.raises(InputError, match="wrong value for minutes"):
        read_recipe(ReviewerRecipe, minutes=0)
