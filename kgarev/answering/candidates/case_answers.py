"""What every answer about a patient has: it only suggests, and it says how each finding was read."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from kgarev.answering.citations import Citations
from kgarev.claims import Answer, Identity, Meaning
from kgarev.phrasebook.name_lists import listed
from kgarev.proposers.neighbours.patient import PatientProposal, named_in
from kgarev.proposers.neighbours.presence import Presence
from kgarev.proposers.neighbours.story import Story, StoryFinding

_CAVEAT = "This is no diagnosis, and no advice on tests or treatment."
_MISREAD = "The question was read with a finding that the patient is not said to have, so it is not answered."
_HEADINGS: dict[Presence, str] = {
    "present": "Read as present",
    "absent": "Read as absent",
    "possible": "Read as only possible, and not as present",
    "relative": "Read as someone else's, and not as present",
}


def suggested(answer: Answer, citations: Citations | None) -> Answer:
    """What every answer to a case has. Its kind, value and text are the caller's to set."""
    return Answer(
        id=answer.id,
        graph=answer.graph,
        status="suggested",
        kind="text",
        text="",
        options=answer.options,
        claims=citations.claims if citations else (),
    )


def as_a_suggestion(answer: Answer, patient: PatientProposal) -> Answer:
    """A reading's answer about a patient. It is withdrawn if it counts a finding that they do not have."""
    story = patient.story
    if not story.findings:
        return replace(answer, status="suggested") if answer.status == "answered" else answer
    if patient.misread:
        withdrawn = suggested(answer, None)
        answer = replace(withdrawn, status="abstained", kind=answer.kind, text=_MISREAD)
    if answer.status == "abstained":
        return with_account(answer, story, {finding.identity for finding in story.present})
    return with_account(answer, story, named_in(answer))


def with_account(answer: Answer, story: Story, weighed: Collection[Identity]) -> Answer:
    """Say how each name of the case was read, and list all that did not count. The answer settles nothing."""
    used = [finding for finding in story.findings if finding.identity in weighed]
    texts = {finding.text for finding in used}
    others = [finding for finding in story.findings if finding.text not in texts]
    shown = [*used, *(finding for finding in others if finding.presence != "present")]
    said = [
        f"{heading}: {listed(own)}."
        for presence, heading in _HEADINGS.items()
        if (own := _as_read(finding for finding in shown if finding.presence == presence))
    ]
    if unweighed := list(dict.fromkeys(one.text for one in others if one.presence == "present")):
        said.append(f"Not weighed: {listed(unweighed)}.")
    if story.unread:
        said.append(f"Not read: {listed([repr(phrase) for phrase in story.unread])}.")
    facts, *asides = answer.text.split("\n\n")
    left_out = (*answer.unchecked, *story.unread, *(finding.text for finding in others))
    names = (*answer.names, *(Meaning(finding.text, finding.entities) for finding in used))
    return replace(
        answer,
        status="suggested" if answer.status == "answered" else answer.status,
        text="\n\n".join([" ".join([facts, *said]), *asides]),
        unchecked=tuple(dict.fromkeys(left_out)),
        names=tuple(dict.fromkeys(names)),
        caveats=answer.caveats if answer.value is None else (*answer.caveats, _CAVEAT),
    )


def _as_read(findings: Iterable[StoryFinding]) -> list[str]:
    """Each in the case's own words, with the graph's name where that differs."""
    names: dict[str, dict[str, None]] = {}
    for finding in findings:
        own = names.setdefault(finding.text, {})
        if finding.entities[0].name.casefold() != finding.text.casefold():
            own[finding.entities[0].name] = None
    return [f"{text} (as {', '.join(own)})" if own else text for text, own in names.items()]
