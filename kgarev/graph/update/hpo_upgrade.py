"""Rewrites an HPO graph of format 1 or 2 as today's loader would give it, with the user's updates kept."""

from collections.abc import Collection
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import polars as pl

from kgarev.graph.manifest import GraphInfo, cure
from kgarev.graph.migration import NOT_OBSERVED, is_false_denial
from kgarev.graph.stores.embedded import LadybugStore
from kgarev.graph.stores.embedded_change import Change
from kgarev.graph.stores.numbering import EDGE_FIELDS
from kgarev.graph.update.next_version import write_change
from kgarev.linking.index_writer import NameChange
from kgarev.progress import Progress

_FROM_HPO = pl.col("properties").str.json_path_match("$.source").is_null()


def write_upgrade(
    old: Path, folder: Path, info: GraphInfo, needed: Collection[str], progress: Progress
) -> None:
    """The old version becomes an ancestor, so that what was trained on it carries on."""
    with closing(LadybugStore(old, cure(info.name))) as store:
        if info.edited is None and store.recent() is not None:
            info = replace(info, edited=True)
        before = store.snapshot(info.schema)
        change = _corrections(store, info)
        write_change(old, folder, info, store, before, change, NameChange(), needed, progress)


def _corrections(store: LadybugStore, info: GraphInfo) -> Change:
    relations = {relation.id: relation for relation in info.schema.relations}
    if (of_diseases := relations.get("has_phenotype")) is None:
        return Change()
    findings = _without_false_denials(pl.DataFrame(store.edges(of_diseases, None, None, properties=True)))
    replaced = {of_diseases: findings}
    if of_genes := relations.get("gene_phenotype"):
        rows = pl.DataFrame(store.edges(of_genes, None, None, properties=True))
        replaced[of_genes] = _with_sex(rows, findings, pl.Series(store.nodes()["id"]))
    return Change(replaced=replaced)


def _without_false_denials(rows: pl.DataFrame) -> pl.DataFrame:
    properties = pl.col("properties")
    reworded = properties.str.replace(NOT_OBSERVED, "annotated as excluded", literal=True)
    denials = rows.filter("negative")
    denials = denials.filter(~pl.Series(map(is_false_denial, denials["properties"]), dtype=pl.Boolean))
    denials = denials.with_columns(properties=pl.when(_FROM_HPO).then(reworded).otherwise(properties))
    return pl.concat([rows.filter(~pl.col("negative")), denials])


def _with_sex(rows: pl.DataFrame, findings: pl.DataFrame, ids: pl.Series) -> pl.DataFrame:
    """A gene's row takes the sex of the disease's annotations, where they are all for the same one."""
    properties = pl.col("properties")
    sex = properties.str.json_path_match("$.sex[0]")
    for_one_sex = (
        findings.filter(~pl.col("negative") & _FROM_HPO)
        .group_by("head", "tail")
        .agg(sex=pl.when(sex.n_unique() == 1).then(sex.first()))
        .drop_nulls()
        .select("tail", "sex", disease=pl.lit(ids).gather(pl.col("head")))
    )
    disease = pl.when(_FROM_HPO & sex.is_null()).then(properties.str.json_path_match("$.disease[0]"))
    rows = rows.with_columns(disease=disease).join(for_one_sex, on=["disease", "tail"], how="left")
    # The loader puts the sex just before the origin, which comes last.
    parts = properties.str.split_exact('"origin"', 1).struct
    marked = pl.concat_str(parts[0], pl.lit('"sex":["'), "sex", pl.lit('"],"origin"'), parts[1])
    return rows.with_columns(properties=pl.coalesce(marked, properties)).select(EDGE_FIELDS)
