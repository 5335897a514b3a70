"""What a proposer learns from: graphs' schemas and names, and the user's own pairs."""

import hashlib
import random
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path

from kgarev.errors import InputError
from kgarev.graph.catalog import Catalog
from kgarev.phrasebook.schema_wording import wording_of
from kgarev.pipeline.ground import Ground
from kgarev.train.proposer.drafts import Names
from kgarev.train.proposer.examples import Lesson, Subject, lesson, taught_words
from kgarev.train.proposer.pairs import read_pairs, rows
from kgarev.train.proposer.recipe import ProposerRecipe

_NAMES_A_TYPE = 2000


@dataclass(frozen=True)
class Material:
    subjects: Sequence[Subject]
    names: Names
    fingerprints: dict[str, str]
    recipe: ProposerRecipe

    def lesson(self, number: int) -> Lesson:
        """It depends on its number alone, so that a run can resume."""
        rng = random.Random(self.recipe.seed + (number + 2) * 2**32)
        return lesson(self.subjects, self.names, self.recipe, rng)

    def tests(self) -> Iterator[Lesson]:
        """A fresh draw, of generated examples about the real graphs."""
        rng = random.Random(self.recipe.seed + 2**32)
        recipe = self.recipe.model_copy(update={"invented_schemas": 0, "added_pairs": 0})
        for _ in range(recipe.test_steps):
            yield lesson(self.subjects, self.names, recipe, rng)

    def write(self, file: Path, examples: int) -> None:
        """The first examples of the run, in the order in which it meets them."""
        try:
            with file.open("x", encoding="utf-8") as output:
                output.writelines(islice(rows(map(self.lesson, count())), examples))
        except FileExistsError:
            raise InputError(f"{file} exists already; name a new file.") from None
        except FileNotFoundError:
            raise InputError(f"The folder {file.parent} does not exist; make it first.") from None

    @property
    def words(self) -> frozenset[str]:
        """The stems of the words in its questions."""
        return taught_words([pair for subject in self.subjects for pair in subject.pairs])

    @property
    def identity(self) -> dict[str, str]:
        """What a run must have in common with the one that it resumes."""
        pairs = repr([subject.pairs for subject in self.subjects])
        return self.fingerprints | {" pairs": hashlib.sha256(pairs.encode()).hexdigest()}


def gather(
    catalog: Catalog, graphs: Sequence[str], recipe: ProposerRecipe, files: Sequence[Path] = ()
) -> Material:
    rng, subjects, fingerprints = random.Random(recipe.seed), [], {}
    names: dict[str, list[str]] = {}
    for name in dict.fromkeys(graphs):
        with closing(catalog.graph(name)) as graph:
            world, fingerprints[name] = wording_of(graph.schema), graph.fingerprint
            subjects.append(Subject(name, world, recipe.shares.get(name, len(graph.schema.relations) ** 0.6)))
            for kind, type in world.types.items():
                short = [e.name for e in graph.entities(type) if len(e.name) < 26 and e.name[-1:].isalnum()]
                names.setdefault(kind, []).extend(rng.sample(short, min(len(short), _NAMES_A_TYPE)))
    if files:
        grounds = {one.graph: Ground(catalog.linker(one.graph), one.world.schema) for one in subjects}
        pairs = read_pairs(files, grounds)
        subjects = [replace(one, pairs=pairs[one.graph]) for one in subjects]
    return Material(subjects, names, fingerprints, recipe)
