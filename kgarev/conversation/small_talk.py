"""Small talk gets a fixed reply. No model writes it, so it holds no medical claim."""

import re

from kgarev.claims import Answer, Consulted

_REPLIES = {
    r"hi|hello|hey|hiya|greetings|good (?:morning|"
    r"afternoon|evening|day)": "Hello. What would you like to ask?",
    r"how are you(?: doing| today)?|how's it going|what's up": "Ready to help. What would you like to ask?",
    r"(?:many )?thanks(?: a lot| so much)?|thank you(?: (?:very|so) much)?|cheers|thx": "You are welcome.",
    r"ok(?:ay)?|great|good|cool|nice|perfect|i see|got it|that "
    r"helps|lol|sorry": "Is there anything else to ask?",
    r"(?:good ?)?bye|see you(?: later)?|good night": "Goodbye.",
    r"who are you|what are you|what(?:'s| is) your name|what can you do|what can i ask(?: you)?|help"
    r"|are you an? (?:doctor|bot|robot|human)|tell me a joke": (
        "I am kgarev, a research tool. I answer questions with what a knowledge graph records, and show the "
        "evidence."
    ),
}
_ADDRESS = re.compile(r"\s(?:there|kgarev|doctor|doc|again|everyone)$")


_ROUTE = (Consulted("none", "it is small talk"),)


def is_talk(answer: Answer) -> bool:
    return answer.route == _ROUTE


def small_talk(text: str) -> Answer | None:
    """The reply, if the whole text is small talk."""
    parts = re.split(r"[,.!?]+", text.casefold().replace("\u2019", "'"))
    replies = [
        next((reply for said, reply in _REPLIES.items() if re.fullmatch(said, _ADDRESS.sub("", part))), None)
        for part in filter(None, map(str.strip, parts))
    ]
    reply = replies[-1] if replies and all(replies) else None
    return Answer(status="abstained", kind="text", text=reply, route=_ROUTE) if reply else None
