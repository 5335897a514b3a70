"""A small index of well-known names, with the ambiguities and look-alikes that real graphs have."""

from kgarev.claims import Entity
from kgarev.graph.schema import NodeType, Relation, Schema
from kgarev.linking.index import Entry
from kgarev.linking.index_writer import build_index
from kgarev.linking.linker import Linker

LONG_NAME = (
    "response of the left and right atrium to a rise in pressure, when (and only when) the "
    '"slow" current is blocked in a cell that has no pacemaker'
)
# For each type: a name, then its synonyms, with | between. The ID is the type and the row number.
_NAMES = {
    "Compound": [
        "Metformin|Glucophage", "Citalopram", "Prednisone", "Aspirin|acetylsalicylic acid|Prevent",
        "Warfarin", "Vitamin K", "Coenzyme Q10", "Sodium nitrate", "Quinine", "Dopamine", "Fluorouracil",
        "Lorazepam", "Cefalotin", "Cefalotan", "1,25-dihydroxyvitamin D", "(+)-catechin", "NSAID",
    ],
    "Disease": [
        "type 2 diabetes mellitus", "type 1 diabetes mellitus", "Marfan syndrome|MFS", "Marfan syndrome",
        "lung cancer", "lung disease", "hypertension", "asthma", "hepatitis", "hepatitis A", "hepatitis B",
        "Noonan syndrome", "Noonan syndrome 1", "Crohn's disease", "amyotrophic lateral sclerosis|ALS",
        "Down syndrome", "Cushing syndrome", "Cushing disease", "Sjögren syndrome", "trisomy X", "AIDS",
        "Hodgkin lymphoma", "glycogen storage disease type IIIa", "acute leukemia|ALL",
        "Personality disorder", "Hand, foot and mouth disease",
    ],
    "Side Effect": [
        "Asthma", "Death", "Abdomen, Acute", "Anaemia", "Headache", "Drug interaction", "All", "Rash", "Pain",
        "Muscle pain", "Muscle weakness", "Left-to-right shunt", "Hypothyroidism", "Nausea and vomiting",
        "Nausea", "Cause of death", "Abnormality of the liver", "Severe", "Diabetes", "Blood",
    ],
    "Gene": [
        "HTT", "SLC6A4|HTT", "IGFALS|ALS", "PDCD1|PD1", "SNCA|PD1", "BRCA1", "EGFR|ERBB", "WAS", "SET", "CAT",
        "NUP214|CAN", "NR4A2|NOT", "HRAS|RASH", "IL6", "TNF|TNF-alpha", "TOP2A|TOP2", "HP", "KRTAP1-1", "AID",
        "CDKN2A", "PDL1",
    ],
    "Biological Process": ["gene expression", "regulation of gene expression", "binding", LONG_NAME],
}  # fmt: skip
_SPECIAL = [
    Entry(Entity("Compound::DB00945", "Salicin", "Compound")),
    Entry(Entity("Disease::DOID:1826", "epilepsy", "Disease")),
    Entry(Entity("Side Effect::C0012833", "Dizziness", "Side Effect")),
    Entry(Entity("Gene::2200", "FBN1", "Gene")),
    Entry(Entity("P1", "Bovine albumin", "Protein"), ("albumin",), rank=1),
    Entry(Entity("P2", "Human albumin", "Protein"), ("albumin",)),
]
SCHEMA = Schema(
    tuple(NodeType(name, aliases=("drug",) if name == "Compound" else ()) for name in (*_NAMES, "Protein")),
    tuple(
        Relation(verb, verb, "Compound", "Gene", f"{{head}} {verb} {{tail}}", "")
        for verb in ("treats", "binds", "causes", "expresses", "regulates", "interacts with")
    ),
)


def make_linker(folder):
    entries = [
        Entry(Entity(f"{kind}::X{number}", row.split("|")[0], kind), tuple(row.split("|")[1:]))
        for kind, rows in _NAMES.items()
        for number, row in enumerate(rows)
    ]
    build_index(folder, entries + _SPECIAL, "print")
    return Linker(folder, "print")
