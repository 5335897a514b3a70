"""What a corpus keeps of an article, what it drops, and what it refuses. The encoder is a stand-in."""

import json
import os
import resource
import signal
import tarfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from kgarev import InputError
from kgarev.literature.corpus_store import CorpusStore
from kgarev.literature.documents import read_documents

RELEASED = Path(__file__).parents[1] / "released" / "corpus-1.tar.xz"


@pytest.fixture(autouse=True)
def searched_by_words_alone(monkeypatch):
    monkeypatch.setattr(
        "kgarev.models.encoder.SentenceEncoder.encode", lambda _, texts: np.ones((len(texts), 4), np.float32)
    )


def xml(*parts):
    return f"<PubmedArticleSet>{''.join(parts)}</PubmedArticleSet>"


def article(pmid, abstract="<AbstractText>Gout hurts.</AbstractText>", more=""):
    return (
        f"<PubmedArticle><PMID>{pmid}</PMID><ArticleTitle>On gout.</ArticleTitle>"
        f"<Abstract>{abstract}</Abstract>{more}</PubmedArticle>"
    )


def link(kind, pmid):
    return f'<CommentsCorrections RefType="{kind}"><PMID>{pmid}</PMID></CommentsCorrections>'


def held(kgarev):
    return [one["id"] for one in kgarev.json("corpus", "list", "default")["documents"]]


def test_labels_and_superscripts_are_kept(write):
    abstract = (
        '<AbstractText Label="AIM">Zinc cures gout.</AbstractText><AbstractText Label="RESULTS">We gave '
        "10<sup>6</sup> cells, 10<sup><i>-3</i></sup> M Ca<sup>2+</sup> and CO<sub>2</sub> on the "
        '1<sup>st</sup> day, then <m:math xmlns:m="m"><m:msup><m:mn>2</m:mn><m:mn>8</m:mn></m:msup></m:math>.'
        "</AbstractText>"
    )
    (found,) = read_documents([write(xml(article(1, abstract)), "a.xml")], [])
    assert found.pages == (
        "AIM: Zinc cures gout. RESULTS: We gave 10^6 cells, 10^-3 M Ca^2+ and CO2 on the 1st day, then 2^8.",
    )


def test_every_paragraph_of_an_abstract_is_kept_and_no_note(write):
    text = (
        "1. J Toes. 2020.\n\nOn gout.\n\n[Article in French]\n\nSmith A.\n\nAuthor information:\n(1)Here.\n\n"
        "Comment in\n    J Toes. 2021.\n\nUpdate of care is slow, and gout hurts.\n\nZinc\nfailed.\n\n"
        "Copyright 2020 Toes.\n\nDOI: 10.1/x\nPMID: 11\n\nConflict of interest statement: None.\n\n\n"
        "2. J Toes. 2021.\n\nOn flu.\n\nJones B.\n\nFlu spreads.\n\nPMID: 12 [Indexed for MEDLINE]\n"
    )
    assert [(one.title, *one.pages) for one in read_documents([write(text, "a.txt")], [])] == [
        ("On gout.", "Update of care is slow, and gout hurts. Zinc failed."),
        ("On flu.", "Flu spreads."),
    ]


@pytest.mark.parametrize(
    "news",
    [
        xml(article(11, more="<PublicationType>Retracted Publication</PublicationType>")),
        xml(article(11, more=link("RetractionIn", 99))),
        xml(article(99, "", link("RetractionOf", 11))),
        xml("<DeleteCitation><PMID>11</PMID></DeleteCitation>"),
        "PMID- 11\nTI  - On gout.\nPT  - Retracted Publication\n",
        "PMID- 99\nTI  - Retraction.\nROF - J Toes. 2020.\n      PMID: 11\n",
        "1. J Toes. 2020.\n\nRETRACTED ARTICLE\n\nOn gout.\n\nSmith A.\n\nGout hurts.\n\nPMID: 11\n",
    ],
    ids=range(7),
)
def test_a_withdrawn_article_is_removed_and_stays_out(kgarev, write, news):
    old = write(xml(article(11), article(12, more=link("CommentOn", 11))), "old.xml")
    kgarev.json("corpus", "add", old, write('{"pmid": 11, "text": "Gout is nice."}', "rows.jsonl"))
    done = kgarev.json("corpus", "add", write(news, "news.txt"))
    assert (done["removed"], held(kgarev)) == (2, ["PMID:12"])
    assert "Removed as retracted or deleted: 11, PMID:11." in done["notes"]
    assert kgarev.json("corpus", "add", old)["notes"] == ["Left out as retracted or deleted: PMID:11."]
    assert held(kgarev) == ["PMID:12"]


def test_the_last_article_can_be_withdrawn(kgarev, write):
    kgarev.json("corpus", "add", write(xml(article(11)), "a.xml"))
    kgarev.json("corpus", "add", write(xml("<DeleteCitation><PMID>11</PMID></DeleteCitation>"), "b.xml"))
    assert kgarev.json("corpus", "search", "default", "gout")["passages"] == []
    kgarev.json("corpus", "add", write(xml(article(11), article(12)), "a.xml"))
    assert held(kgarev) == ["PMID:12"]


def test_a_later_export_replaces_the_article(kgarev, write):
    kgarev.json("corpus", "add", write(xml(article(11)), "a.xml"))
    done = kgarev.json("corpus", "add", write("PMID- 11\nTI  - On gout.\nAB  - Corrected.\n", "b.nbib"))
    assert (done["replaced"], held(kgarev)) == (1, ["PMID:11"])


def test_ligatures_hide_no_word(kgarev, write, tmp_path):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure()
    figure.text(0.1, 0.5, "Cystic \ufb01brosis needs 10\u2076 cells.")
    with rc_context({"pdf.fonttype": 42}):
        figure.savefig(tmp_path / "paper.pdf")
    kgarev.json("corpus", "add", write("Gout hurts.", "a.txt"), tmp_path / "paper.pdf")
    for query in ("fibrosis", "\ufb01brosis"):
        found = kgarev.json("corpus", "search", "default", query)["passages"][0]
        assert found["text"] == "Cystic fibrosis needs 10\u2076 cells."


def test_an_exponent_in_a_pdf_stays_one(tmp_path):
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, content = PdfWriter(), DecodedStreamObject()
    page = writer.add_blank_page(400, 400)
    font = named(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    page[NameObject("/Resources")] = named(Font=named(F=font))
    content.set_data(
        b"BT /F 10 Tf 9 200 Td (Of 106 mice, 20 got 10) Tj /F 7 Tf 3 Ts (6) Tj "
        b"/F 10 Tf 0 Ts ( cells in CO) Tj "
        b"/F 7 Tf -2 Ts (2) Tj /F 10 Tf 0 Ts (.) Tj ET"
    )
    page.replace_contents(content)
    writer.write(tmp_path / "a.pdf")
    (found,) = read_documents([tmp_path / "a.pdf"], [])
    assert found.pages == ("Of 106 mice, 20 got 10^6 cells in CO2.",)


def test_a_corpus_of_format_1_opens_whole_and_can_be_changed(kgarev, write):
    home = Path(os.environ["KGAREV_HOME"])
    with tarfile.open(RELEASED) as archive:
        archive.extractall(home, filter="data")
    (manifest,) = home.glob("corpora/default/*/manifest.json")
    assert json.loads(manifest.read_text())["format_version"] == 1
    assert held(kgarev) == ["PMID:11", "PMID:11 (2)", "notes.txt"]
    with closing(CorpusStore(home).open("default")) as corpus:
        assert corpus.search("fibrosis", "", 1)[0].text == "Cystic fibrosis is inherited."
    kgarev.json("corpus", "add", write("PMID- 11\nPT  - Retracted Publication\n", "b.nbib"))
    assert held(kgarev) == ["notes.txt"]


@pytest.mark.parametrize(
    ("content", "suffix", "named"),
    [
        ("Provider: X\n\nTY  - JOUR\nTI  - On gout\nER  - \n", ".ris", "RIS"),
        ("% Saved\n@article{a1,\n title={On gout}}", ".bib", "BibTeX"),
        ("%0 Journal Article\n%T On gout", ".enw", "EndNote"),
        ("PMID,Title,Authors\n11,On gout,Smith", ".csv", "CSV"),
        ('"Title";"Abstract"\r\n"On gout";"It hurts."', ".csv", "CSV"),
        ("1: Smith A. On gout. J Toes.\n2020. PMID: 11.", ".txt", "Summary"),
        ("<!DOCTYPE html><p>Gout</p>", ".html", "HTML"),
        ("<?xml version='1.0'?><article>Gout</article>", ".nxml", "XML"),
    ],
)
def test_a_format_that_is_not_read_is_named_whatever_the_file_is_called(write, content, suffix, named):
    for name in (f"export{suffix}", "export.txt"):
        with pytest.raises(InputError, match=f"{named}.*does not read"):
            read_documents([write(content, name)], [])


def test_a_binary_format_is_named_and_prose_is_not_taken_for_a_table(write):
    with pytest.raises(InputError, match="word processor"):
        read_documents([write(b"PK\x03\x04\0\0\0", "a.docx")], [])
    text = "Title: gout, flu, and more\nGout hurts."
    assert read_documents([write(text, "a.txt")], [])[0].pages == (text,)


@pytest.mark.parametrize("room", [0, 1500, 6000])
def test_with_no_room_the_message_says_so_and_the_corpus_stays(kgarev, write, room):
    kgarev.json("corpus", "add", write("Gout hurts.", "a.txt"))
    more = write(" ".join(f"Word{n} is here." for n in range(3000)), "b.txt")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        message = kgarev.error("corpus", "add", more, status=1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert "The disk is full" in message and "nothing was lost" in message
    assert held(kgarev) == ["a.txt"]
