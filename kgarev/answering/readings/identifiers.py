"""The answer that gives a thing's IDs."""

from kgarev.answering.citations import capitalised
from kgarev.answering.readings.evidence import Evidence
from kgarev.claims import Answer, Entity
from kgarev.linking.forms import is_symbol
from kgarev.phrasebook.name_lists import listed
from kgarev.proposers.reader.proposal import Interpretation

_SHORTEST_WORD = 4
"""Of a word that only begins like a prefix, as "UniProt" does "UniProtKB"."""


def identify(case: Evidence, read: Interpretation) -> Answer:
    """A thing's own ID and its cross-references. If the question names a database, only those of that one."""
    entities = list(dict.fromkeys(entity for name in read.reading.subjects for entity in case.meant(name)))
    words = [word.strip("?.,:;()") for word in read.masked.rest.split()]
    ids = {entity: _ids(case, entity) for entity in entities}
    named = {
        entity: [id for id in own if any(_names(word, id) for word in words)] for entity, own in ids.items()
    }
    every = " ".join(_sentence(entity, own) for entity, own in ids.items())
    if value := tuple(id for own in named.values() for id in own):
        lead = " ".join(_sentence(entity, own) for entity, own in named.items() if own)
        rest = [id for own in ids.values() for id in own if id not in value]
        text = f"{lead} Other IDs: {listed(rest)}." if rest else lead
        return Answer(status="answered", kind="list", value=value, text=text)
    if databases := [word for word in words if is_symbol(word) and word.removesuffix("s") not in ("ID", "I")]:
        return Answer(
            status="not_recorded", kind="list", text=f"The graph records no {databases[0]} ID. {every}"
        )
    return Answer(
        status="answered", kind="list", value=tuple(id for own in ids.values() for id in own), text=every
    )


def _ids(case: Evidence, entity: Entity) -> list[str]:
    return list(dict.fromkeys((str(entity.id), *case.graph.properties(entity).get("xrefs", ()))))


def _names(word: str, id: str) -> bool:
    """Whether a word names the ID's database, as "Orphanet" does that of ORPHA:558."""
    prefix, word = id.partition(":")[0].casefold(), word.casefold()
    return word.startswith(prefix) or (len(word) >= _SHORTEST_WORD and prefix.startswith(word))


def _sentence(entity: Entity, ids: list[str]) -> str:
    noun = f"{str(entity.type).lower()} {'IDs' if ids[1:] else 'ID'}"
    return f"{capitalised(entity.name)} has the {noun} {listed(ids)}."
