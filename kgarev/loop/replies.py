"""Options that are replies in themselves, such as "yes" or "none of the above", and name nothing."""

import re

_STOCK = {
    "yes": "yes|true|correct",
    "no": "no|false|incorrect",
    "maybe": "maybe|unknown|unsure|uncertain|cannot tell",
    "all": "all of (?:the above|these|them)",
    "none": "none(?: of (?:the above|these|them))?|neither",
    "number": r"\d{1,9}",
}


def stock_reply(option: str) -> str | None:
    return next(
        (name for name, words in _STOCK.items() if re.fullmatch(rf"(?:{words})\.?", option, re.I)), None
    )
