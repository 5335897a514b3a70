"""The IDs and names of nodes in one spelling, so that those of two graphs can be compared."""

import polars as pl

from kgarev.linking.xrefs import other_keys, xref_key

# In these databases an ID means one thing, whatever a graph calls it. Any other prefix may be a lab's own.
_PUBLIC = (
    "atc", "chebi", "chembl", "chembl.compound", "cl", "decipher", "doid", "drugbank", "drugcentral", "efo",
    "ensembl", "go", "hgnc", "hp", "inchikey", "kegg", "maxo", "meddra", "medgen", "mesh", "mondo",
    "ncbigene", "ncbitaxon", "ncit", "ndfrt", "omim", "omimps", "orpha", "pubchem", "pubchem.compound",
    "reactome", "rxcui", "rxnorm", "snomedct", "uberon", "umls", "unii", "uniprot",
)  # fmt: skip
_PREFIXED = r"^(?<prefix>[a-z][a-z\d_. -]*?) ?: ?(?<local>[^\s:]+)$"
_OBO = r"^(?:https?://purl\.obolibrary\.org/obo/)?([a-z]+)_(\d{4,})$"


def keys_of(nodes: pl.DataFrame) -> pl.DataFrame:
    """A row for each ID and cross-reference: node, type, text, own, database, key and public.

    An ID of no database has an empty `database`, and itself as its key.
    """
    ids = nodes.select("node", "type", text="id", own=pl.lit(True))
    xrefs = nodes.select("node", "type", text="xrefs", own=pl.lit(False)).explode("text").drop_nulls()
    rows = pl.concat([ids, xrefs])
    # Hetionet puts the type first, and gives its genes NCBI's bare numbers.
    bare = (
        pl.col("text")
        .str.strip_chars()
        .str.to_lowercase()
        .str.replace(r"^gene::(\d+)$", "ncbigene:${1}")
        .str.replace(r"^[a-z ]+::", "")
        .str.replace(_OBO, "${1}:${2}")
    )
    rows = rows.with_columns(bare=bare)
    unprefixed = rows.filter(pl.col("bare").str.contains(r"^[a-z][^\s:]*\d$"))["bare"].unique()
    shaped = {text: key for text in unprefixed for key in other_keys(text) if ":" in key}
    rows = rows.with_columns(pl.col("bare").replace(shaped).str.extract_groups(_PREFIXED)).unnest("bare")
    spelt = {prefix: xref_key(f"{prefix}:0")[:-2] for prefix in rows["prefix"].drop_nulls().unique()}
    database = pl.col("prefix").replace(spelt)
    return (
        rows.filter(pl.col("own") | pl.col("prefix").is_not_null())
        .select(
            "node",
            "type",
            "text",
            "own",
            database=database.fill_null(""),
            key=pl.coalesce(database + ":" + pl.col("local"), "text"),
            public=database.is_in(_PUBLIC).fill_null(False),
        )
        .unique(["node", "key"], keep="first", maintain_order=True)
    )


def names_of(nodes: pl.DataFrame) -> pl.DataFrame:
    """A row for each name and synonym: node, type, text, main and folded."""
    names = nodes.select("node", "type", text="name", main=pl.lit(True))
    synonyms = nodes.select("node", "type", text="synonyms", main=pl.lit(False)).explode("text").drop_nulls()
    return (
        pl.concat([names, synonyms])
        .with_columns(folded=pl.col("text").str.to_lowercase())
        .unique(["node", "folded"], keep="first", maintain_order=True)
    )
