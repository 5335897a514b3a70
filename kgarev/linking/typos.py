"""When one word is safely a slip for another, and not a different word that looks like it."""

import re
from collections.abc import Collection

from rapidfuzz.distance import OSA

_SHORTEST = 6
_SOUND_ALIKE = ("aeiouy", "cks", "sz", "mn")
_OPPOSED_STARTS = (
    ("hypo", "hyper"), ("micro", "macro"), ("inter", "intra", "infra", "intro"), ("ab", "ad"),
    ("pre", "pro", "per"), ("ante", "anti"), ("endo", "exo", "ecto"), ("ureter", "urethr"), ("ile", "ili"),
    ("myo", "myelo", "myco", "myxo"), ("meth", "menth"), ("di", "de"),
    ("insul", "inul"), ("cystei", "cysti"), ("clon", "colon"), ("anom", "anos"), ("refle", "reflu"),
)  # fmt: skip
# In chemistry and medicine, one letter of an ending makes another thing: nitrate and nitrite.
_OPPOSED_ENDS = (
    ("ate", "ite"), ("ane", "ene", "ine", "one", "yne"), ("ol", "al"), ("ase", "ose"), ("amine", "imine"),
    ("amide", "imide"), ("ol", "yl"), ("asia", "akia", "axia"), ("ic", "in"), ("ia", "ic"),
    ("ectomy", "otomy"),
    ("itic", "otic"), ("ineal", "oneal"),
)  # fmt: skip


def is_among(word: str, vocabulary: Collection[str]) -> bool:
    """Whether a word is in the vocabulary, or is long and one slip from a word that is."""
    near = (OSA.distance(word, known, score_cutoff=1) <= 1 for known in vocabulary)
    return word in vocabulary or (len(word) >= _SHORTEST and any(near))


def is_slip(word: str, known: str) -> bool:
    """One slip, beside doubled letters. Two already lead from prednisone to prednisolone."""
    if are_opposed(word, known):
        return False
    if _sound(word) == _sound(known):
        return True
    if OSA.distance(word, known) != 1:
        return False
    changed = [{a, b} for a, b in zip(word, known, strict=False) if a != b]
    if len(word) != len(known) or len(changed) == 2:  # a letter more or less, or two swapped
        return True
    # Early in a word, a changed letter tends to change the root: anemia and anomia, papillary and pupillary.
    return word[:3] == known[:3] and any(changed[0] <= set(letters) for letters in _SOUND_ALIKE)


def _sound(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word.replace("ph", "f").replace("y", "i"))


def are_opposed(word: str, known: str) -> bool:
    """Whether two words differ by a start or an ending that changes the meaning, as hypo and hyper do."""
    return any(
        first != second and has(word, first) and has(known, second)
        for has, groups in ((str.startswith, _OPPOSED_STARTS), (str.endswith, _OPPOSED_ENDS))
        for group in groups
        for first in group
        for second in group
    )
