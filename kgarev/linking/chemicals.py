"""The ways in which one substance goes by several names: salts, acids, isomers and products."""

import re
from collections.abc import Iterator, Sequence

from kgarev.linking.english import words
from kgarev.linking.forms import form_of, stem


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, words(text)))


_COUNTER_IONS = _stems("""
    hydrochloride hcl dihydrochloride hydrobromide hbr mesylate mesilate besylate besilate tosylate maleate
    tartrate bitartrate fumarate citrate hyclate sodium disodium potassium monohydrate dihydrate trihydrate
""")
"""With one of these, a drug is still that drug."""
_SALTS_OR_ESTERS = _stems("""
    acetate bromide calcium chloride decanoate diacetate dipropionate gluconate iodide lactate magnesium
    nitrate
    oxalate palmitate pamoate phosphate propionate succinate sulfate valerate axetil cilexetil
    dipivoxil disoproxil etexilate medoxomil mofetil pivoxil proxetil meglumine tromethamine
""")
"""With one of these it may be another: creatine phosphate is not creatine."""
_PRODUCT = _stems("""
    and capsule concentrate cream extended for gel inj injection liq mcg mg ml ointment ophthalmic oral
    release
    sodium sol solution suspension syrup tab tablet topical usp
""")
_ELEMENTS = _stems("""
    aluminum aluminium ammonium barium bismuth calcium copper ferric ferrous gallium hydrogen iron lithium
    magnesium manganese potassium selenium silver sodium strontium zinc
""")
_ISOMER = re.compile(r"(?i)(?:\(?(?:[+-]|\+/-|dl|[dln]|rac|\d|alpha|para|epsilon)\)?[- ]+|levo)(?=[a-z]{6})")
# Drugs whose official names differ between countries by more than spelling.
_NAMESAKES = """
    acetaminophen=paracetamol epinephrine=adrenaline norepinephrine=noradrenaline albuterol=salbutamol
    levalbuterol=levosalbutamol isoproterenol=isoprenaline metaproterenol=orciprenaline meperidine=pethidine
    lidocaine=lignocaine tetracaine=amethocaine dibucaine=cinchocaine proparacaine=proxymetacaine
    furosemide=frusemide torsemide=torasemide glyburide=glibenclamide rifampin=rifampicin
    succinylcholine=suxamethonium nitroglycerin=glyceryl_trinitrate mesalamine=mesalazine
    scopolamine=hyoscine ergonovine=ergometrine methylergonovine=methylergometrine methimazole=thiamazole
    hydroxyurea=hydroxycarbamide mechlorethamine=chlormethine=mustine leucovorin=folinic_acid
    phytonadione=phytomenadione deferoxamine=desferrioxamine cromolyn=cromoglicic_acid
    chlorpheniramine=chlorphenamine dicyclomine=dicycloverine trimeprazine=alimemazine dothiepin=dosulepin
    methotrimeprazine=levomepromazine trihexyphenidyl=benzhexol propoxyphene=dextropropoxyphene
    phenobarbital=phenobarbitone pentobarbital=pentobarbitone thiopental=thiopentone
    bendroflumethiazide=bendrofluazide cosyntropin=tetracosactide ursodiol=ursodeoxycholic_acid
    floxacillin=flucloxacillin penicillin_g=benzylpenicillin penicillin_v=phenoxymethylpenicillin
    norethindrone=norethisterone diethylstilbestrol=stilboestrol formoterol=eformoterol
    dextroamphetamine=dexamfetamine glycopyrrolate=glycopyrronium cysteamine=mercaptamine
"""
_GROUPS = [[" ".join(form_of(name).stems) for name in group.split("=")] for group in _NAMESAKES.split()]
_NATIONAL = {name: group for group in _GROUPS for name in group}
OTHER_WORDS = _COUNTER_IONS | {word for name in _NATIONAL for word in name.split()}
"""Words that may be part of a certain match, though no name in the graph has them."""
_ADDITIONS = _COUNTER_IONS | _SALTS_OR_ESTERS | _PRODUCT


def same_substance(stems: Sequence[str]) -> tuple[str, ...]:
    """Without a counter-ion, or as the acid for its anion and the reverse. Empty if neither applies."""
    if len(stems) == 1 and len(stems[0]) > 6 and stems[0].endswith("ate"):
        return stems[0][:-3] + "ic", "acid"
    if len(stems) == 2 and stems[1] == "acid" and stems[0].endswith("ic"):
        return (stems[0][:-2] + "ate",)
    return _without(stems, _COUNTER_IONS)


def active_part(stems: Sequence[str]) -> tuple[str, ...]:
    """Without any salt, ester, strength or dosage form. Empty if there is none, or nothing else."""
    if _ADDITIONS.isdisjoint(stems):
        return ()
    dosed = not {"mg", "mcg", "ml"}.isdisjoint(stems)
    return _without([word for word in stems if not (dosed and word.isdigit())], _ADDITIONS)


def other_isomers(text: str, stems: Sequence[str]) -> Iterator[str]:
    """The name without its locant or its handedness, or with the natural one."""
    if found := _ISOMER.match(text):
        yield text[found.end() :]
    elif len(stems) == 1 and len(text) > 5:
        yield from (f"L-{text}", f"levo{text}")
    if text.endswith("inum"):  # The Latin form.
        yield text[:-2]


def _without(stems: Sequence[str], added: frozenset[str]) -> tuple[str, ...]:
    rest = tuple(word for word in stems if word not in added)
    named = any(len(word) > 5 for word in rest) and _ELEMENTS.isdisjoint(rest)
    return rest if named and len(rest) < len(stems) else ()


def national_names(stems: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The drug under its other international, British or American names."""
    whole = " ".join(stems)
    return (tuple(other.split()) for other in _NATIONAL.get(whole, ()) if other != whole)
