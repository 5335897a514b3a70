"""The types and relations of `med`, which its core and every downloaded source share.

| Type | ID |
|---|---|
| Disease | MONDO:0007947; an OMIM:, ORPHA: or DECIPHER: ID where Mondo has no twin |
| Phenotype, Inheritance | HP:0001166 |
| Gene | NCBIGene:2200, named by its HGNC symbol |
| Drug, Drug Class, Pathway, Medical Action | the source's own, with its prefix |

Former and foreign IDs are `xrefs`. The core's have the prefixes MONDO, OMIM, ORPHA, MESH, DOID, UMLS, NCIT,
HP, HGNC and UniProtKB.

An edge has one row for each source that records it. The properties of a row:

| Property | Holds |
|---|---|
| `source` | the source's readable name, such as "Gene2Phenotype"; on every row |
| `reference` | papers and records, such as PMID:1852208 and OMIM:154700 |
| `extracted` | "yes" where a machine took the row from text |
| `frequency`, `onset`, `sex` | on `has_phenotype` |
| `action` | on `targets`, such as "inhibitor" |
| `mechanism` | on `treats`: the steps from the drug to the disease, in order |
| `grade` | Gene2Phenotype's confidence, such as "definitive" |
| `recorded_as` | the source's own name for the disease, where it differs |
| `finding`, `when` | on `managed_by` and the tests: what a treatment is for; "prenatal" |
"""

from kgarev.graph.schema import Relation

NAME = "med"

DISEASE = "Disease"
PHENOTYPE = "Phenotype"
GENE = "Gene"
DRUG = "Drug"
DRUG_CLASS = "Drug Class"
PATHWAY = "Pathway"
INHERITANCE = "Inheritance"
MEDICAL_ACTION = "Medical Action"

ALIASES = {
    DISEASE: ("disorder", "condition", "syndrome", "illness", "diagnosis"),
    PHENOTYPE: ("symptom", "sign", "finding", "feature", "clinical feature", "manifestation"),
    GENE: ("protein",),
    DRUG: ("medication", "medicine", "compound"),
    DRUG_CLASS: ("class", "pharmacologic class"),
    INHERITANCE: ("mode of inheritance", "inheritance pattern"),
    MEDICAL_ACTION: ("procedure", "intervention", "test"),
}

_GENE_LINKS = ("gene_disease", "causes", "predisposes", "modifies", "gene_phenotype")


def _other_gene_links(relation_id: str) -> tuple[str, ...]:
    return tuple(other for other in _GENE_LINKS if other != relation_id)


RELATIONS = (
    Relation(
        "has_phenotype",
        "has phenotype",
        DISEASE,
        PHENOTYPE,
        "{head} has the phenotype {tail}",
        "The finding or onset is reported in the disease, not always in every patient.",
        overlaps=("gene_phenotype",),
        causal=True,
    ),
    Relation(
        "has_inheritance",
        "has inheritance",
        DISEASE,
        INHERITANCE,
        "{head} shows {tail}",
        "The disease is reported to be passed on in this way, not always in every family.",
        exclusive=True,
    ),
    Relation(
        "gene_disease",
        "associated with",
        GENE,
        DISEASE,
        "{head} is associated with {tail}",
        "Variants of the gene are linked to the disease, as a cause, a risk factor or a modifier.",
        overlaps=_other_gene_links("gene_disease"),
        holds_for_family=True,
    ),
    Relation(
        "causes",
        "causes",
        GENE,
        DISEASE,
        "{head} causes {tail}",
        "Pathogenic variants of the gene are a cause of the disease.",
        overlaps=_other_gene_links("causes"),
        implies="gene_disease",
        holds_for_family=True,
        causal=True,
    ),
    Relation(
        "predisposes",
        "predisposes to",
        GENE,
        DISEASE,
        "{head} affects the risk of {tail}",
        "Variants of the gene raise the risk of the disease, or at times lower it, and are no sole cause.",
        overlaps=_other_gene_links("predisposes"),
        implies="gene_disease",
        holds_for_family=True,
    ),
    Relation(
        "modifies",
        "modifies",
        GENE,
        DISEASE,
        "{head} modifies {tail}",
        "Variants of the gene change the severity or course of the disease, and do not cause it.",
        overlaps=_other_gene_links("modifies"),
        implies="gene_disease",
        holds_for_family=True,
    ),
    Relation(
        "gene_phenotype",
        "associated with",
        GENE,
        PHENOTYPE,
        "{head} is associated with {tail}",
        "A disease linked to the gene has the phenotype; the gene itself need not be its cause.",
        overlaps=("has_phenotype", *_other_gene_links("gene_phenotype")),
    ),
    Relation(
        "is_a",
        "is a",
        PHENOTYPE,
        PHENOTYPE,
        "{head} is a kind of {tail}",
        "The first phenotype is a more specific form of the second.",
        hierarchy=True,
    ),
    Relation(
        "disease_is_a",
        "is a",
        DISEASE,
        DISEASE,
        "{head} is a kind of {tail}",
        "The first disease is a subtype of the second.",
        hierarchy=True,
        subtypes=True,
    ),
    Relation(
        "inheritance_is_a",
        "is a",
        INHERITANCE,
        INHERITANCE,
        "{head} is a kind of {tail}",
        "The first mode of inheritance is a more specific form of the second.",
        hierarchy=True,
    ),
    Relation(
        "same_as",
        "same as",
        DISEASE,
        PHENOTYPE,
        "the disease {head} is the same as the finding {tail}",
        "One condition is listed both as a disease and as a finding of other diseases.",
        equivalence=True,
    ),
    Relation(
        "treats",
        "treats",
        DRUG,
        DISEASE,
        "{head} treats {tail}",
        "The drug is an approved or established treatment of the disease.",
    ),
    Relation(
        "contraindicated",
        "contraindicated in",
        DRUG,
        DISEASE,
        "{head} is contraindicated in {tail}",
        "The drug's label says not to give it to patients who have the disease.",
    ),
    Relation(
        "targets",
        "targets",
        DRUG,
        GENE,
        "{head} targets {tail}",
        "The drug acts on the gene's product, for instance as an inhibitor or an agonist.",
    ),
    Relation(
        "in_class",
        "in class",
        DRUG,
        DRUG_CLASS,
        "{head} is in the class {tail}",
        "The drug belongs to the therapeutic, pharmacologic or chemical class.",
    ),
    Relation(
        "participates",
        "participates in",
        GENE,
        PATHWAY,
        "{head} participates in {tail}",
        "The gene's product takes part in the pathway.",
    ),
    Relation(
        "managed_by",
        "managed by",
        DISEASE,
        MEDICAL_ACTION,
        "{head} is managed by {tail}",
        "The treatment or procedure is used for the disease or for one of its findings.",
    ),
    Relation(
        "phenotype_tested_by",
        "tested by",
        PHENOTYPE,
        MEDICAL_ACTION,
        "{head} is tested by {tail}",
        "The test or examination can show the finding.",
    ),
)
