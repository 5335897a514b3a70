"""Options that are replies in themselves, such as "yes" or "none of the above", and name nothing."""

import re
from collections.abc import Mapping

_STOCK = {
    "yes": "yes|true|correct",
    "no": "no|false|incorrect",
    "maybe": "maybe|unknown|unsure|uncertain|cannot tell",
    "all": "all of (?:the above|these|them)",
    "none": "none(?: of (?:the above|these|them))?|neither",
}


def stock_reply(option: str) -> str | None:
    return next(
        (name for name, words in _STOCK.items() if re.fullmatch(rf"(?:{words})\.?", option, re.I)), None
    )


def named_options(options: Mapping[str, str]) -> dict[str, str]:
    """The options that name or state something. Numbers are replies only where nothing else is offered."""
    named = {label: text for label, text in options.items() if not stock_reply(text)}
    return {} if all(text.rstrip(".").isdigit() for text in named.values()) else named
