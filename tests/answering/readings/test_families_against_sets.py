"""Families, extracted rows and implied relations on random graphs, against plain Python sets."""

import random
from itertools import product

import pytest
from made_up_med import CURATED, EXTRACTED, evaluate, store

DISEASES = ["alphosis", "bravitis", "charlemia", "deltopathy", "echoma", "foxtrosis"]
DRUGS = ["golfimab", "hotelinib", "indiazole", "julietine"]
GENES = ["KILO1", "LIMA2", "MIKE3"]
TYPES = {"Disease": DISEASES, "Drug": DRUGS, "Gene": GENES}
GENE_LINKS = ("causes", "modifies", "gene_disease")


class World:
    def __init__(self, home, seed):
        chance = random.Random(seed)
        pairs = [(child, parent) for n, child in enumerate(DISEASES) for parent in DISEASES[:n]]
        self.parents = set(chance.sample(pairs, 4))
        uses = list(product(DRUGS, DISEASES))
        self.curated, self.extracted = set(chance.sample(uses, 6)), set(chance.sample(uses, 7))
        self.genes = {link: set(chance.sample(list(product(GENES, DISEASES)), 2)) for link in GENE_LINKS}
        tables = [("disease_is_a", self.parents, CURATED), ("treats", self.curated, CURATED)]
        tables += [("treats", self.extracted, EXTRACTED)]
        tables += [(link, rows, CURATED) for link, rows in self.genes.items()]
        rows = [(a, relation, b, source, False) for relation, some, source in tables for a, b in some]
        nodes = [(f"X:{name}", name, type, {}) for type, names in TYPES.items() for name in names]
        self.graph, self.linker = store(home, nodes, rows).open("made-up")

    def ask(self, line, **settings):
        return evaluate(self.graph, self.linker, line, **settings)

    def family(self, disease):
        children = (child for child, parent in self.parents if parent == disease)
        return {disease}.union(*map(self.family, children))

    def leading_to(self, disease, rows):
        return {head for head, tail in rows if tail in self.family(disease)}


@pytest.fixture(scope="module", params=range(3))
def world(request, tmp_path_factory):
    made = World(tmp_path_factory.mktemp("home"), request.param)
    yield made
    made.graph.close()


def test_a_list_or_a_count_holds_the_curated_drugs_of_the_whole_family(world):
    for disease in DISEASES:
        curated, extracted = (world.leading_to(disease, rows) for rows in (world.curated, world.extracted))
        answer = world.ask(f'list drug: drug treats "{disease}"')
        count = world.ask(f'count drug: drug treats "{disease}"')
        assert set(answer.value or ()) == (curated or extracted)
        assert (count.value or 0) == len(curated or extracted)
        status = "answered" if curated else "suggested" if extracted else "not_recorded"
        assert answer.status == count.status == status
        assert ("extracted from text" in answer.text) == bool(extracted - curated)
        if curated:
            assert {claim.head.name for claim in answer.related if claim.extracted} == extracted - curated


def test_only_a_curated_row_for_the_disease_itself_is_a_yes(world):
    for drug, disease in product(DRUGS, DISEASES):
        answer = world.ask(f'check: "{drug}" treats "{disease}"')
        hinted = drug in world.leading_to(disease, world.curated | world.extracted)
        status = "answered" if (drug, disease) in world.curated else "suggested" if hinted else "not_recorded"
        assert (answer.status, answer.value) == (status, True if hinted else None), answer.text
        confirmed = (claim for claim in answer.claims if claim.verdict == "confirmed" and not claim.extracted)
        assert {(claim.head.name, claim.tail.name) for claim in confirmed} <= world.curated


def test_an_extracted_row_strikes_nothing_off_unsaid(world):
    for one, other in zip(DISEASES, DISEASES[::-1], strict=True):
        kept = world.leading_to(one, world.curated) - world.leading_to(other, world.curated)
        answer = world.ask(f'list drug: drug treats "{one}" and not drug treats "{other}"')
        assert (answer.status == "answered") == bool(kept)
        if kept:
            assert set(answer.value) == kept
            assert ("speak against" in answer.text) == bool(kept & world.leading_to(other, world.extracted))


def test_a_ranking_and_a_chain_count_curated_rows(world):
    counts = {drug: sum(head == drug for head, _ in world.curated) for drug in DRUGS}
    answer = world.ask("top drug by disease: drug treats disease")
    assert answer.status == "answered"
    assert set(answer.value) == {drug for drug in DRUGS if counts[drug] == max(counts.values())}
    for gene in GENES:
        caused = {disease for head, disease in world.genes["causes"] if head == gene}
        curated, extracted = (
            {d for d, use in rows if use in caused} for rows in (world.curated, world.extracted)
        )
        answer = world.ask(f'list drug: drug treats disease and "{gene}" causes disease')
        assert set(answer.value or ()) == (curated or extracted)
        assert (answer.status == "answered") == bool(curated)


def test_a_cause_is_an_association_and_never_the_other_way_round(world):
    for disease in DISEASES:
        causes, modifiers, associated = (world.leading_to(disease, world.genes[link]) for link in GENE_LINKS)
        answer = world.ask(f'list gene: gene associated with "{disease}"')
        assert set(answer.value or ()) == causes | modifiers | associated
        answer = world.ask(f'list gene: gene causes "{disease}"')
        assert set(answer.value or ()) == (causes or associated - modifiers)
        assert (answer.status == "answered") == bool(causes)
        for gene in GENES:
            assert world.ask(f'check: "{gene}" causes "{disease}"').value is (
                True if gene in causes else None
            )
