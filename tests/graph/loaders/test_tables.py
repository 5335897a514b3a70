"""`graph load` on a user's own tables."""

import csv
import datetime
import gzip
import io
import unicodedata
import zipfile
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from kgarev.graph.loaders import files

SHARED = Path(__file__).parents[4] / "shared" / "data"
ROWS = [
    ["head", "relation", "tail", "head_type", "tail_type"],
    ["Aspirin, buffered", "treats", "Ménière's disease", "Drug", "Disease"],
    ["007", "binds", "MARCH1", "Drug", "Gene"],
    ["1E5", "binds", "NA", "Drug", "Gene"],
    ['The "big" one', "treats", "gout", "Drug", "Disease"],
]


def text(rows=ROWS, **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return out.getvalue()


def workbook(rows=ROWS, **sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for name, content in {"edges": rows, **sheets}.items():
        sheet = book.create_sheet(name)
        for row in content:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def parquet(columns=None):
    out = io.BytesIO()
    pq.write_table(pa.table(columns or {name: values for name, *values in zip(*ROWS, strict=True)}), out)
    return out.getvalue()


def zipped(**members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


@pytest.fixture
def load(kgarev, write):
    def load(content, *flags, name="edges.csv"):
        return kgarev.json("graph", "load", write(content, name), "--name", "mine", *flags)

    return load


@pytest.fixture
def refusal(kgarev, write):
    return lambda content, *flags: kgarev.error("graph", "load", write(content), "--name", "mine", *flags)


def relations(info):
    return {(one["head"], one["name"], one["tail"]): one["count"] for one in info["relations"]}


SAVED = {
    "tabs": text(delimiter="\t"),
    "semicolons and Excel's hint": "sep=;\n" + text(delimiter=";"),
    "all quoted": text(quoting=csv.QUOTE_ALL),
    "a BOM and CRLF": text(lineterminator="\r\n").encode("utf-8-sig"),
    "UTF-16": text().encode("utf-16"),
    "UTF-16 with no mark": text().encode("utf-16-le"),
    "Windows-1252": text().encode("cp1252"),
    "a title": "Our graph, second draft\n\n" + text(),
    "blank rows": text([ROWS[0], [], ROWS[1], [""] * 5, *ROWS[2:], []]),
    "stray spaces": text([[f" {cell}\xa0 " for cell in row] for row in ROWS]),
    "spaces round quotes": text().replace('",', '" , '),
    "another case": text([[cell.upper().replace("_", " ") for cell in ROWS[0]], *ROWS[1:]]),
    "no last line break": text().rstrip(),
    "an index column": text([[str(n or ""), *row] for n, row in enumerate(ROWS)]),
    "a line break in a cell": text().replace(", buffered", ",\nbuffered"),
    "gzip": gzip.compress(text().encode()),
    "zip": zipped(**{"../../edges.csv": text(), "readme.md": "Hello"}),
    "xlsx": workbook([["A title"], [], *ROWS]),
    "gzipped xlsx": gzip.compress(workbook()),
    "Parquet": parquet(),
    "gzipped Parquet": gzip.compress(parquet()),
}


@pytest.mark.parametrize("how", SAVED)
def test_however_it_is_saved_it_is_one_graph(load, how):
    clean, saved = load(text()), load(SAVED[how])
    assert (clean["nodes"], clean["edges"]) == (8, 4)
    assert (saved["fingerprint"], saved["report"]["skipped"]) == (clean["fingerprint"], [])


def test_a_quoted_cell_may_cross_two_batches(load, monkeypatch):
    rows = [ROWS[0], *([f"drug\nnumber {n}", "treats", "gout", "Drug", "Disease"] for n in range(400))]
    whole = load(text(rows))
    monkeypatch.setattr(files, "_BATCH_CHARACTERS", 997)
    assert (load(text(rows))["fingerprint"], whole["edges"]) == (whole["fingerprint"], 400)


def test_an_accent_is_the_same_composed_or_not(load):
    decomposed = text([ROWS[0], *([unicodedata.normalize("NFD", cell) for cell in row] for row in ROWS[1:])])
    assert load(decomposed)["fingerprint"] == load(text())["fingerprint"]


def test_ids_stay_text(load, kgarev):
    load(text())
    for head, tail in (("007", "MARCH1"), ("1E5", "NA")):
        claim = kgarev.json("check", head, "binds", tail, "--graph", "mine")
        assert (claim["verdict"], claim["head"]["id"], claim["tail"]["id"]) == ("confirmed", head, tail)
    assert kgarev.verdict("7", "binds", "MARCH1", "--graph", "mine") == "ungrounded"


def test_numbers_in_parquet_and_xlsx_read_as_they_are_shown(load, kgarev):
    load(parquet({"head": [7.0, None, 8.0], "relation": ["binds"] * 3, "tail": [12, 13, 14]}))
    assert kgarev.verdict("7", "binds", "12", "--graph", "mine") == "confirmed"
    info = load(
        workbook(
            [ROWS[0][:3], [7, "binds", "TP53"], [8, "binds", "SET"], [9, "binds", datetime.date(2020, 3, 1)]]
        )
    )
    (skipped,) = info["report"]["skipped"]
    assert (info["edges"], skipped["lines"], "made a date" in skipped["reason"]) == (2, [4], True)


def test_broken_rows_are_reported_by_line(load, kgarev, write):
    good = "".join(f"d{n},treats,gout,\n" for n in range(8))
    broken = 'a,treats\nb,,gout,\nc,treats,gout,,x\n"d,treats,gout,\ne,treats,gout,perhaps\nf",treats,gout,\n'
    info = load(f"head,relation,tail,negated\n{good}{broken}d0,treats,gout,\n")
    assert sorted(line for one in info["report"]["skipped"] for line in one["lines"]) == [10, 11, 12, 13, 14]
    assert (info["edges"], info["report"]["merged"]) == (9, {"rows that repeat an edge": 1})
    assert (
        "line 11: the relation is empty"
        in kgarev("graph", "load", write(f"head,relation,tail,negated\n{good}{broken}"), "--name", "x")[1]
    )


def test_kgx_with_nodes_sources_and_negation(load, kgarev, write):
    nodes = write(
        "id\tname\tcategory\tsynonym\txref\n"
        "CHEBI:1\tmetformin\tbiolink:SmallMolecule|biolink:Drug\tGlucophage|LA-6023\tMSH:D008687\n"
        "MONDO:2\tdiabetes\tbiolink:Disease\t\t\nMONDO:3\tgout\tbiolink:Disease\t\t\n",
        "nodes.tsv",
    )
    edges = (
        "subject\tpredicate\tobject\tnegated\tprimary_knowledge_source\tScore\n"
        "CHEBI:1\tbiolink:treats\tMONDO:2\t\tinfores:one\t0.90\nCHEBI:1\tbiolink:treats\tMONDO:2\tFalse\tinfores:two\t\n"
        "CHEBI:1\tbiolink:treats\tMONDO:3\tTRUE\tinfores:one\t\n"
    )
    assert load(edges, nodes)["fingerprint"] == (info := load(edges, "--nodes", nodes))["fingerprint"]
    assert relations(info) == {("Drug", "treats", "Disease"): 1}
    claim = kgarev.json("check", "Glucophage", "treats", "diabetes", "--graph", "mine")
    assert claim["relation"] == {"id": "biolink:treats", "name": "treats"}
    said = [row["properties"] for row in claim["sources"]]
    assert said == [{"score": ["0.90"], "source": ["infores:one"]}, {"source": ["infores:two"]}]
    assert kgarev.verdict("MeSH:D008687", "treats", "gout", "--graph", "mine") == "recorded_negative"


def test_id_columns_keep_same_ids_of_two_types_apart(load, kgarev):
    info = load(
        "source_id,source_name,source_type,type,target_id,target_name,target_type\n"
        "18,ABAT,gene,takes part in,18,repair,process\n18,GABAT,Gene,takes_part_in,19,growth,process\n"
    )
    assert (info["nodes"], relations(info)) == (3, {("Gene", "takes part in", "Process"): 2})
    assert kgarev.verdict("GABAT", "takes part in", "Process::18", "--graph", "mine") == "confirmed"


def test_one_verb_between_several_types_keeps_its_id(load, kgarev):
    load(text([ROWS[0], ["a1", "linked", "b1", "Drug", "Gene"], ["b1", "linked", "c1", "Gene", "Disease"]]))
    for ends in (("a1", "b1"), ("b1", "c1")):
        claim = kgarev.json("check", ends[0], "linked", ends[1], "--graph", "mine")
        assert (claim["verdict"], claim["relation"]["id"]) == ("confirmed", "linked")


@pytest.mark.parametrize("verb", ["MATCH", "a`b", "x`]->() DETACH DELETE h //", "{tail}", "causes+"])
def test_any_relation_name_works(load, kgarev, verb):
    load(text([ROWS[0][:3], ["a1", verb, "b1"], ["a1", "causes-", "c1"], ["c1", "causes-", "b1"]]))
    assert [kgarev.verdict("a1", verb, tail, "--graph", "mine") for tail in ("b1", "c1")] == [
        "confirmed",
        "absent",
    ]
    assert kgarev.json("paths", "a1", "b1", "--graph", "mine")["claims"][0]["relation"]["id"] == verb


def test_flags_name_the_rest(load, kgarev, write):
    info = load(
        "drug,dose,illness\naspirin,5,gout\n",
        "--column",
        "head=Drug",
        "--column",
        "tail=3",
        "--verb",
        "treats",
    )
    assert relations(info) == {("Drug", "treats", "Illness"): 1}
    load(
        "gout;aspirin;treats\n",
        "--column",
        "head=2",
        "--column",
        "relation=3",
        "--synonyms",
        write("aspirin,ASA\n", "more.csv"),
    )
    assert kgarev.verdict("ASA", "treats", "gout", "--graph", "mine") == "confirmed"


def test_types_are_taken_from_the_verbs_only_where_that_is_safe(load):
    info = load(
        "Flu\thas_symptom\tHigh_fever\nHigh_fever\tpossible_disease\tFlu\nAnn\thas_father\tBo\nBo\thas_father\tCy\n"
    )
    assert set(relations(info)) == {
        ("Disease", "has symptom", "Symptom"),
        ("Symptom", "possible disease", "Disease"),
        ("Entity", "has father", "Entity"),
    }


def test_a_schema_file_adds_meaning(load, kgarev, write):
    schema = write(
        "types:\n  City: {aliases: [town]}\nrelations:\n"
        "  twin_of: {head: City, tail: City, symmetric: true, description: They are twinned.}\n"
        "  in: {head: City, tail: Region, name: lies in}\n  part_of: {head: Region, tail: Region, "
        "hierarchy: yes}\n",
        "schema.yaml",
    )
    info = load(
        "Lyon,twin_of,Turin\nTurin,twin_of,Lyon\nLyon,in,Rhone\nRhone,part_of,France\nGraz,twin_of,Pula\n",
        "--schema",
        schema,
    )
    twin = next(one for one in info["relations"] if one["id"] == "twin_of")
    assert (twin["count"], twin["description"], info["types"][0]["aliases"]) == (
        2,
        "They are twinned.",
        ["town"],
    )
    for triplet in (("Pula", "twin of", "Graz"), ("Graz", "twin of", "Pula"), ("Lyon", "lies in", "France")):
        assert kgarev.verdict(*triplet, "--graph", "mine") == "confirmed"


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ("relations:\n  treets: {symmetric: true}", "did you mean 'treats'"),
        ("relations:\n  treats: {symetric: true}", "relations.treats.symetric: no such key"),
        ("relations:\n  treats: {wording: '{head.x} cures {tail}'}", "needs {head} and then {tail}"),
        ("relations:\n  treats: {hierarchy: true}", "a hierarchy needs one type"),
        ("relations: [", "not valid YAML"),
    ],
)
def test_bad_schema_files(refusal, write, schema, message):
    assert message in refusal(text(), "--schema", write(schema, "schema.yaml"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("head,relation,tail\n", "a header and no rows"),
        ("a,b,c,d\ne,f,g,h\n", "--column head="),
        ("head,tail\na,b\n", "--verb"),
        ("just one column\nof words\n", "has 1 column"),
        ("a,b;c;d,e\nf,g;h;i,j\n", "commas or by semicolons"),
        ("head,relation,tail,Tail\na,b,c,d\n", "two columns are headed"),
        ("who,how,what\n" + "".join(f"d{n},treats,x\n" for n in range(6)), "--header or --no-header"),
        (text() + "a\0,b,c,d,e\n", "line 6: a zero byte"),
        ("head,relation,tail\na,b\nc,d\ne,f,g\n", "Most rows are broken"),
        ('{"head": "a"}\n', "JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old or encrypted Excel"),
        (parquet()[:-20], "damaged"),
        (workbook(more=ROWS), "choose one with --sheet"),
        (zipped(**{"[Content_Types].xml": "<"}), "no xlsx workbook"),
        (gzip.compress(text().encode(), mtime=0)[:-9], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_cannot_be_read_says_why_and_keeps_the_old_graph(load, refusal, kgarev, content, message):
    before = load(text())
    assert message in refusal(content)
    assert kgarev.json("graph", "info", "mine")["fingerprint"] == before["fingerprint"]


def test_nothing_expands_without_limit(refusal):
    endless = b"a,b,c\n" * (6 << 20)
    for packed in (
        gzip.compress(endless),
        zipped(**{"edges.csv": endless}),
        zipped(**{"[Content_Types].xml": endless}),
    ):
        assert "unpacks to over 200 times its size" in refusal(packed)
    assert "the line is over 1,000,000 characters" in refusal(gzip.compress(b"a" * (9 << 20)))


PRIMEKG = """\
relation,display_relation,x_index,x_id,x_type,x_name,x_source,y_index,y_id,y_type,y_name,y_source
indication,indication,1,5011_5535,disease,"Crohn, ileal",MONDO_grouped,2,DB1,drug,Budesonide,DrugBank
indication,indication,2,DB1,drug,Budesonide,DrugBank,1,5011_5535,disease,"Crohn, ileal",MONDO_grouped
drug_protein,enzyme,3,18,gene/protein,ABAT,NCBI,2,DB1,drug,Budesonide,DrugBank
drug_protein,target,2,DB1,drug,Budesonide,DrugBank,6,18,gene/protein,GABAT,NCBI
bioprocess_protein,interacts with,4,18,biological_process,repair,GO,3,18,gene/protein,ABAT,NCBI
disease_phenotype_negative,phenotype absent,5,1945,effect/phenotype,Fever,HPO,\
1,5011_5535,disease,"Crohn, ileal",MONDO_grouped
drug_vaccine,boosts,2,DB1,drug,Budesonide,DrugBank,7,9,vaccine,Shot,VO
"""


def test_primekg_and_its_quirks(load, kgarev, refusal):
    info = load(PRIMEKG)
    assert (info["format"], info["nodes"], info["edges"]) == ("primekg", 6, 5)
    verdicts = {
        ("Budesonide", "indication", "5011_5535"): "confirmed",
        ("Budesonide", "indicated for", "MONDO:0005535"): "confirmed",
        ("Budesonide", "has enzyme", "ABAT"): "confirmed",
        ("Budesonide", "targets", "ABAT"): "confirmed",
        ("Budesonide", "targets", "GABAT"): "confirmed",
        ("NCBIGene:18", "participates in", "GO:0000018"): "confirmed",
        ("18", "participates in", "GO:0000018"): "confirmed",
        ("Crohn, ileal", "has phenotype", "Fever"): "recorded_negative",
        ("Budesonide", "boosts", "Shot"): "confirmed",
    }
    assert {triplet: kgarev.verdict(*triplet, "--graph", "mine") for triplet in verdicts} == verdicts
    assert "line 8: the row has fewer than 12 cells" in refusal(PRIMEKG[:-12])


@pytest.mark.skipif(not SHARED.is_dir(), reason="the shared data is absent")
@pytest.mark.parametrize(
    ("file", "size"), [("primekg/kg.sample.csv.gz", (9258, 18445)), ("qa/emckg/triples.tsv", (1123, 5798))]
)
def test_real_files(kgarev, file, size):
    info = kgarev.json("graph", "load", SHARED / file, "--name", "real")
    assert (info["nodes"], info["edges"]) == size


@pytest.mark.parametrize(
    "content",
    ["drug,disease,relation\naspirin,gout,treats\n", "drug,interaction,disease\naspirin,treats,gout\n"],
)
def test_a_short_table_with_headings_of_its_own(kgarev, write, content):
    assert kgarev.json("graph", "load", write(content), "--name", "mine")["edges"] == 1
    assert kgarev.verdict("aspirin", "treats", "gout", "--graph", "mine") == "confirmed"


def test_a_column_of_things_is_not_taken_for_the_relation(kgarev, write):
    assert "--verb" in kgarev.error(
        "graph", "load", write("gene,disease,score\nCFTR,cystic fibrosis,0.9\n"), "--name", "mine"
    )


def test_a_schema_file_may_be_saved_as_a_table_may(load, write):
    schema = write("credit: Université de Liège\r\n".encode("cp1252"), "schema.yaml")
    assert load(text(), "--schema", schema)["credit"] == "Université de Liège"
