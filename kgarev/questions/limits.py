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
_JSON = re.compile(r"""\{\s*(["'])[^"'\n]{1,100}\1\s*:""")

Options = Sequence[str] | Mapping[str, str] | None


def make_question(text: str, options: Options = None, id: str | int | None = None) -> Question:
    if isinstance(text, str) and _JSON.search(text):
        raise InputError(
            "The question holds JSON, such as a phenopacket, which is not read; write its findings or their "
            "IDs in a sentence, or give a file of questions with --input."
        )
    text = checked_text(text, "question", MAX_QUESTION)
    if options is None:
        return Question(text, id=id)
    if isinstance(options, str) or not isinstance(options, Sequence | Mapping):
        raise InputError("The options are not a list or a map from label to text; give one of those.")
    if len(options) > MAX_OPTIONS or len(options) == 1:
        raise InputError(f"The number of options is {len(options)}; give 2 to {MAX_OPTIONS}, or none.")
    pairs = options.items() if isinstance(options, Mapping) else zip(ascii_uppercase, options, strict=False)
    labelled = {encodable(str(label)): checked_text(option, "option", MAX_NAME) for label, option in pairs}
    return Question(text, labelled, id)


def checked_text(text: object, what: str, limit: int) -> str:
    if not isinstance(text, str):
        raise InputError(f"The {what} is not text; give it as a string.")
    if not text.strip():
        raise InputError(f"The {what} is empty; write one of up to {limit:,} characters.")
    if len(text) > limit:
        raise InputError(f"The {what} has {len(text):,} characters; shorten it to at most {limit:,}.")
    return encodable(text).strip()
