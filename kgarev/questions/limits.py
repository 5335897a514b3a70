"""What counts as a question, and its limits."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from kgarev.claims import Question
from kgarev.errors import InputError
from kgarev.storage.text_files import encodable

MAX_QUESTION = 2000
MAX_NAME = 1000
MAX_OPTIONS = len(ascii_uppercase)
MAX_TRIPLETS = 50
MAX_TRIPLET_PART = 200
_PARTS = ("head", "relation", "tail")
_JSON = re.compile(r"""\{\s*(["'])[^"'\n]{1,100}\1\s*:""")

Options = Sequence[str] | Mapping[str, str] | None
Triplets = Sequence[Sequence[str]] | None


def make_question(
    text: str, options: Options = None, id: str | int | None = None, triplets: Triplets = None
) -> Question:
    if isinstance(text, str) and _JSON.search(text):
        raise InputError(
            "The question holds JSON, such as a phenopacket, which is not read; write its findings or their "
            "IDs in a sentence, or give a file of questions with --input."
        )
    text, given = checked_text(text, "question", MAX_QUESTION), _checked_triplets(triplets)
    if options is None:
        return Question(text, id=id, triplets=given)
    if isinstance(options, str) or not isinstance(options, Sequence | Mapping):
        raise InputError("The options are not a list or a map from label to text; give one of those.")
    if len(options) > MAX_OPTIONS or len(options) == 1:
        raise InputError(f"The number of options is {len(options)}; give 2 to {MAX_OPTIONS}, or none.")
    pairs = options.items() if isinstance(options, Mapping) else zip(ascii_uppercase, options, strict=False)
    labelled = {encodable(str(label)): checked_text(option, "option", MAX_NAME) for label, option in pairs}
    return Question(text, labelled, id, given)


def _checked_triplets(triplets: Triplets) -> tuple[tuple[str, str, str], ...]:
    if triplets is None:
        return ()
    if not isinstance(triplets, list | tuple):
        raise InputError("The triplets are not a list; give one such as [[head, relation, tail]].")
    if len(triplets) > MAX_TRIPLETS:
        raise InputError(
            f"There are {len(triplets):,} triplets; give at most {MAX_TRIPLETS}, or use check for more."
        )
    checked = []
    for number, triplet in enumerate(triplets, 1):
        if not isinstance(triplet, list | tuple) or len(triplet) != len(_PARTS):
            raise InputError(f"Triplet {number} is not a list of three; write it as [head, relation, tail].")
        head, relation, tail = (
            checked_text(part, f"{what} of triplet {number}", MAX_TRIPLET_PART)
            for what, part in zip(_PARTS, triplet, strict=True)
        )
        checked.append((head, relation, tail))
    return tuple(checked)


def checked_text(text: object, what: str, limit: int) -> str:
    if not isinstance(text, str):
        raise InputError(f"The {what} is not text; give it as a string.")
    if not text.strip():
        raise InputError(f"The {what} is empty; write one of up to {limit:,} characters.")
    if len(text) > limit:
        raise InputError(f"The {what} has {len(text):,} characters; shorten it to at most {limit:,}.")
    return encodable(text).strip()
