import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from name_index import SCHEMA, make_linker

from kgarev.claims import Question
from kgarev.linking.spotter import spot
from kgarev.proposers.reader.inline_options import split_options

STEM = "Which drug binds EGFR?"
DRUGS = ["aspirin", "warfarin", "zorbinib"]


@pytest.fixture(scope="module")
def split(tmp_path_factory):
    linker = make_linker(tmp_path_factory.mktemp("names"))
    return lambda *question, **more: split_options(
        Question(*question, **more), lambda text: spot(text, linker, SCHEMA)
    )


def lettered(stem, texts):
    return Question(stem, dict(zip("ABCDE", texts, strict=False)))


@pytest.mark.parametrize("style", ["{}. ", "{}) ", "({}) ", "{}: ", "[{}] ", "{})", "{} - "])
@pytest.mark.parametrize("labels", ["123", "ABC", "abc", "CAB", "XYZ", "012", ["i", "ii", "iii"]])
def test_labelled_styles(split, style, labels):
    options = dict(zip(labels, DRUGS, strict=True))
    for gap in (" ", "\n", ", ", "\r\n  "):
        listed = gap.join(style.format(label) + text for label, text in options.items())
        for heading in (" ", "\n", " Options: ", "\nChoices:\n"):
            found = split(STEM + heading + listed, id=7)
            assert (found.text, list(found.options.items()), found.id) == (STEM, list(options.items()), 7)


@pytest.mark.parametrize(
    ("text", "stem", "texts"),
    [
        (
            f"{STEM} A. hepatitis B. B. hepatitis A. C. vitamin C",
            STEM,
            ["hepatitis B", "hepatitis A", "vitamin C"],
        ),
        (
            f"{STEM} A. E. coli B. C. difficile C. St. John's wort",
            STEM,
            ["E. coli", "C. difficile", "St. John's wort"],
        ),
        (f"{STEM}\nA. 2.5 mg, daily\nB. type 1. Or not", STEM, ["2.5 mg, daily", "type 1. Or not"]),
        (f"{STEM}\nA) w B) x\nC) y D) z", STEM, ["w", "x", "y", "z"]),
        (f"{STEM} (A) aspirin, (B) warfarin, or (C) zorbinib?", STEM, DRUGS),
        (f"{STEM}\nA. aspirin\nB. warfarin\nAnswer with one letter.", STEM, DRUGS[:2]),
        (f"{STEM}\nA. aspirin\nB. warfarin\nAnswer:", STEM, DRUGS[:2]),
        (
            "He has hepatitis A. What helps? A. aspirin B. warfarin",
            "He has hepatitis A. What helps?",
            DRUGS[:2],
        ),
        ("All bind EGFR except: A. aspirin B. warfarin", "All bind EGFR except:", DRUGS[:2]),
        ("EGFR is bound by (A) aspirin (B) warfarin", "EGFR is bound by", DRUGS[:2]),
        (
            "Asthma is treated by the following: A. aspirin B. warfarin",
            "Asthma is treated by the following:",
            DRUGS[:2],
        ),
        (f"{STEM} aspirin, warfarin, zorbinib", STEM, DRUGS),
        (f"{STEM} aspirin or warfarin?", STEM, DRUGS[:2]),
        (f"{STEM} Options: aspirin; warfarin; zorbinib.", STEM, DRUGS),
        (f"{STEM}\naspirin\nwarfarin\nzorbinib", STEM, DRUGS),
        (f"{STEM}\n- aspirin\n- warfarin\n- zorbinib", STEM, DRUGS),
        ("Does aspirin bind EGFR? Yes, no or maybe", "Does aspirin bind EGFR?", ["Yes", "no", "maybe"]),
        ("Which drug binds EGFR: aspirin, warfarin, or zorbinib?", STEM, DRUGS),
        ("Which drug binds EGFR \u2014 aspirin or warfarin?", STEM, DRUGS[:2]),
        ("Which of these binds EGFR: aspirin, warfarin and zorbinib?", "Which of these binds EGFR?", DRUGS),
        ("Which one of these drugs: aspirin, warfarin?", "Which one of these drugs?", DRUGS[:2]),
        ("Which of aspirin, warfarin or zorbinib binds EGFR?", "Which of these binds EGFR?", DRUGS),
        ("Which of aspirin, warfarin, zorbinib binds EGFR?", "Which of these binds EGFR?", DRUGS),
        ("Which of aspirin and warfarin bind EGFR?", "Which of these bind EGFR?", DRUGS[:2]),
        ("Which of the drugs aspirin or warfarin binds EGFR?", "Which of these drugs binds EGFR?", DRUGS[:2]),
        (
            "Which of these drugs (aspirin, warfarin, zorbinib) binds EGFR?",
            "Which of these drugs binds EGFR?",
            DRUGS,
        ),
        (
            "Which does it cause: Abdomen, Acute or nausea and vomiting?",
            "Which does it cause?",
            ["Abdomen, Acute", "nausea and vomiting"],
        ),
    ],
)
def test_options_inside(split, text, stem, texts):
    assert split(text) == lettered(stem, texts)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Which drugs treat asthma or epilepsy?",
        "Which of the drugs that treat asthma or epilepsy binds EGFR?",
        "Which of aspirin's targets and enzymes are in the liver?",
        "Which disease has all of these: rash, pain and nausea?",
        "Which drugs cause any of the following: rash, pain or nausea?",
        "Which of the drugs has all of these effects: rash, pain and nausea?",
        "Which diseases have these findings?\n- rash\n- pain",
        "Which disease has all of the following: (1) rash, (2) pain?",
        "Which drugs (1) treat asthma and (2) bind EGFR?",
        "A boy has: 1. rash 2. pain. Which disease is it?",
        "A boy has:\n- rash\n- pain\nWhich disease is it?",
        "She has hepatitis A. Is it like hepatitis B. Tell me.",
        "He has type 1. She has type 2. Which drugs help?",
        "Is it E. coli or C. difficile or D. medinensis?",
        "Question: which drugs treat asthma or epilepsy?",
        "True or false: aspirin treats asthma or epilepsy.",
        "What treats asthma? Please list names, IDs and sources.",
        "What treats asthma? Include brands and generics.",
        "What treats asthma? My son has it, and coughs.",
        "What treats asthma? Exclude aspirin, warfarin and quinine.",
        "1. What treats asthma? 2. What treats epilepsy?",
        "Which genes are tied to Hand, foot and mouth disease?",
    ],
)
def test_not_options(split, text):
    assert split(text) == Question(text)


def test_given_options_stay(split):
    text = f"{STEM} A. aspirin B. warfarin"
    assert split(text, {"1": "x", "2": "y"}) == Question(text, {"1": "x", "2": "y"})


PIECES = [
    "Which of",
    "aspirin",
    "or",
    "and",
    ",",
    ";",
    "?",
    ":",
    "\n",
    "-",
    "A.",
    "B.",
    "(1)",
    "(2)",
    "binds",
    "\0",
]


@settings(deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_a_split_has_a_stem_and_several_options(split, text):
    found = split(text)
    assert found == Question(text) or (found.text and len(found.options) > 1 and all(found.options.values()))


def test_lists_before_the_question_or_in_closing_brackets(split):
    two = DRUGS[:2]
    assert split("Out of aspirin and warfarin, which binds EGFR?") == lettered(
        "Of these, which binds EGFR?", two
    )
    assert split("EGFR is bound by ___ (aspirin / warfarin)") == lettered("EGFR is bound by ___", two)
    assert not split("Of drugs that resemble aspirin, which bind EGFR?").options
    assert not split("Which drugs bind EGFR (aspirin or warfarin aside)").options
