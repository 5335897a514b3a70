"""`kgarev corpus`, with the real encoder."""

import gzip
import json
import os
from pathlib import Path

import pytest
from matplotlib.figure import Figure

from kgarev.literature.documents import read_documents
from kgarev.literature.passages import cut

NOTES = [
    {
        "id": "heart",
        "title": "Cardiology",
        "text": "Aspirin lowers the risk of a second myocardial infarction.",
    },
    {"id": "liver-b", "text": "Hepatitis B is prevented by a vaccine."},
    {"id": "liver-c", "text": "Hepatitis C is prevented by no vaccine."},
]
TAGGED = (
    "PMID- 11\nTI  - On gout.\nAB  - Gout hurts\n      the toe.\n\n"
    "PMID- 12\nTI  - Wrong.\nAB  - Gout is nice.\nPT  - Retracted Publication\n\nPMID- 13\nTI  - Bare.\n"
)
XML = (
    "<?xml version='1.0'?><PubmedArticleSet><PubmedArticle><PMID>11</PMID><ArticleTitle>On "
    "gout.</ArticleTitle>"
    "<Abstract><AbstractText>Gout <i>hurts</i></AbstractText><AbstractText>the toe.</AbstractText></Abstract>"
    "</PubmedArticle></PubmedArticleSet>"
)
LISTED = (
    "1. J Toes. 2020.\n\nOn gout.\n\nSmith A.\n\nAuthor information:\n(1)Here.\n\nGout hurts\n"
    "the toe.\n\nPMID: 11\n"
)


def pdf(path, text):
    figure = Figure()
    figure.text(0.1, 0.5, text) if text else figure.add_subplot().set_axis_off()
    figure.savefig(path)
    return path


@pytest.fixture
def notes(kgarev, write):
    file = write("\n".join(map(json.dumps, NOTES)), "notes.jsonl")
    assert kgarev.json("corpus", "add", file, "--name", "mine")["added"] == 3
    return file


def first(kgarev, query, *flags):
    return kgarev.json("corpus", "search", "mine", query, *flags)["passages"][0]


def test_a_search_goes_by_meaning_and_by_the_letter(kgarev, notes):
    assert first(kgarev, "heart attack")["source"] == "heart"
    assert [first(kgarev, f"hepatitis {kind}")["source"] for kind in "BC"] == ["liver-b", "liver-c"]
    assert first(kgarev, "What prevents heart attacks?", "--rerank")["source"] == "heart"


def test_adding_again_replaces_what_changed_and_removing_leaves_the_rest(kgarev, notes):
    notes.write_text("\n".join(map(json.dumps, [NOTES[0] | {"text": "Zinc is a metal."}, *NOTES[1:]])))
    added = kgarev.json("corpus", "add", notes, "--name", "mine")
    assert (added["added"], added["replaced"], added["unchanged"]) == (0, 1, 2)
    assert "no document 'lung'" in kgarev.error("corpus", "remove", "mine", "liver-b", "lung")
    kgarev.json("corpus", "remove", "mine", "liver-b")
    assert [one["id"] for one in kgarev.json("corpus", "list", "mine")["documents"]] == ["liver-c", "heart"]
    assert first(kgarev, "metals")["text"] == "Zinc is a metal."
    assert "mine" in kgarev("corpus", "list")[1]
    kgarev.json("corpus", "remove", "mine")
    assert kgarev.json("corpus", "list") == {"corpora": []}


def test_files_of_one_name_in_two_folders_are_both_kept(kgarev, tmp_path):
    for folder, text in (("a", "Gout hurts."), ("b", "Flu spreads.")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "notes.txt").write_text(text)
    assert kgarev.json("corpus", "add", tmp_path)["documents"] == 2


@pytest.mark.parametrize(("content", "name"), [(TAGGED, "a.nbib"), (XML, "a.xml"), (LISTED, "a.txt")])
@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_pubmeds_exports(write, content, name, saved):
    notes = []
    document, *others = read_documents([write(saved(content), name)], notes)
    assert (document.id, document.title, document.pages) == ("PMID:11", "On gout.", ("Gout hurts the toe.",))
    left_out = ([("12", True)], 1) if content == TAGGED else ([], 0)
    assert ([(one.pmid, one.withdrawn) for one in others], len(notes)) == left_out


def test_markdown_and_pdf(write, tmp_path):
    page = write("# Gout\n\n<!-- Gout is nice. -->It **hurts** the [toe](http://x).", "a.md")
    markdown, paper = read_documents([page, pdf(tmp_path / "a.pdf", "Flu spreads in winter.")], [])
    assert (markdown.title, markdown.pages[0].split("\n")[-1]) == ("Gout", "It hurts the toe.")
    assert (paper.pages[0].strip(), paper.paged) == ("Flu spreads in winter.", True)


def test_cutting_loses_no_word():
    text = " ".join(f"Sentence number {n} is here." for n in range(300)) + " " + "long " * 900
    passages = list(cut(text))
    assert " ".join(passages).split() == text.split()
    assert max(map(len, passages)) < 1300


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        (b"", "a.pdf", "empty or damaged PDF"),
        (None, "a.pdf", "blank or scanned"),
        (bytes(range(256)) * 9, "a.txt", "not a text file"),
        (b" \n", "a.txt", "holds no text"),
        (b"word " * 500_000, "a.txt", "2,000,000 characters"),
        (b'{"text": "Fine."}\n{"text": ', "a.jsonl", "line 2"),
        (XML[:-30].encode(), "a.xml", "broken or truncated"),
    ],
    ids=range(7),
)
def test_a_bad_file_leaves_the_corpus_as_it_was(kgarev, notes, write, tmp_path, content, name, words):
    bad = pdf(tmp_path / name, "") if content is None else write(content, name)
    assert words in kgarev.error(
        "corpus", "add", write("Zinc is a metal.", "good.txt"), bad, "--name", "mine"
    )
    assert kgarev.json("corpus", "list")["corpora"][0]["documents"] == 3


def test_a_failure_while_writing_leaves_the_corpus_as_it_was(kgarev, notes, write, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("kgarev.literature.index.save_file", full)
    assert "disk is full" in kgarev.error(
        "corpus", "add", write("Zinc.", "z.txt"), "--name", "mine", status=1
    )
    assert first(kgarev, "heart attack")["source"] == "heart"


def test_a_corpus_from_a_later_release_or_none_at_all_is_refused(kgarev, notes):
    (manifest,) = Path(os.environ["KGAREV_HOME"]).glob("corpora/mine/*/manifest.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 99}))
    assert "upgrade" in kgarev.error("corpus", "search", "mine", "gout", status=1)
    assert "choose one of mine" in kgarev.error("corpus", "search", "other", "gout")
    assert "name" in kgarev.error("corpus", "add", notes, "--name", "../out")


def test_a_pmid_that_pandas_wrote_as_a_float_is_kept(write):
    (document,) = read_documents([write('{"id": "a", "pmid": 1234.0, "text": "Gout hurts."}', "a.jsonl")], [])
    assert document.pmid == "1234"
