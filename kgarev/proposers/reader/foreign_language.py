"""Tells a question in another language, which a model would misread with confidence."""

import re

from kgarev.linking.english import FUNCTION_WORDS

# Common words of German, French, Spanish, Portuguese, Italian, Dutch, Polish and Turkish that English lacks.
_FOREIGN = frozenset(
    re.findall(
        r"\w+",
        """welche welcher welches der das ist sind und mit von bei gibt wird werden ein eine für wie nicht
        quel quels quelle quelles est sont les des du le la une avec pour dans qui que sur à
        qué cuál cuáles cuántos son los las el con para del es una por se quais qual são os da dos com
        uma não quali sono il della di che gli welke zijn het een van voor jakie jest są czy na
        hangi nedir nelerdir""",
    )
)


def is_foreign(words: str) -> bool:
    """`words` are those of a question, less its names."""
    letters = re.findall(r"[^\W\d_]", words)
    if 2 * sum(letter > "\u024f" for letter in letters) > len(letters):
        return True
    found = re.findall(r"[^\W\d_]+", words.casefold())
    english = sum(word in FUNCTION_WORDS for word in found)
    return sum(word in _FOREIGN for word in found) > english
