"""What the spotter knows of English. Nothing here belongs to one graph."""

from functools import lru_cache

import Stemmer

from kgarev.graph.schema import Schema
from kgarev.linking.forms import stem


def words(text: str) -> frozenset[str]:
    """The words of a text that lists them with spaces between."""
    return frozenset(text.split())


FUNCTION_WORDS = words("""
    a about above after again against ago all along also am among an and another any anything are as at be
    because been before being below besides between both but by can cannot could did do does doing done
    during each either else etc even ever every except few for from had has have having he her here hers him
    his how i if in into is it its just least less many may me might more most much must my neither no none
    nor not now of off on once one only onto or other others our out over own per same shall she should
    since so some such than that the their them then there these they this those three through to too two
    under until up upon us very via vs was we were what when where whether which while who whom whose why
    will with within without would yes yet you your
""")

ASKING_WORDS = words("""
    act action adverse affect agent answer ask associate base best case cause check choice choose class
    common condition connect correct count data describe diagnose diagnosis disease disorder drug effect
    entity evidence example explain fact false feature find finding follow get give graph help identify
    illness include incorrect indicate indication information interact involve kind know knowledge known lead
    likely link list make maybe mean mechanism medication medicine name need node number option overview part
    patient people person pick please prescribe present prevent problem question reaction record relate
    relation relationship result right role say see seen select set share show side sign signaling signalling
    statement summary symptom syndrome take target tell therapy thing top transcription treat treatment true
    type use want way work wrong
""")

DESCRIBING_WORDS = words("""
    abnormality acute age bilateral borderline central chronic diffuse episodic excluded focal frequency
    frequent generalised generalized healthy inheritance intermittent left mild moderate nocturnal
    occasional onset peripheral phenotypic profound progressive prolonged recurrent refractory severe
    severity sporadic stable transient unaffected unilateral
""")
"""These say how, when or where. An ontology may list them as terms, but a question seldom asks about them."""

EMPHASIS = words("""
    and any are best both but can each except false for incorrect is least most neither no none nor not only
    or the true yes correct ok id fda go hpo mesh omim us usa dna rna ct mri ecg bp iv
""")
"""Written in capitals, these are still stress or shorthand, and not symbols."""

EVERYDAY_WORDS = words("""
    ace advanced age aid aim air alert alien amid ant ape apex app arc arch area ark arm art ash ate back bad
    ball band bank bar bat battery bean bed beta alpha gamma bet better bid big bike bit bite black blame
    blast blue boat bomb book boss box boy brain bright cab cable cage call calm camel camp cap car card
    cardinal care cart cash cast cat cease cell chain champ charge chat child chip chop cinema clamp clan
    clip clock cocoa cod coil comfort cop cope copy core cost cot cram crash crest crop cryptic cup cure cut
    dad damage dance danger day deep deepest delta diet dip dog door dose dot down dragon dream dry due duo
    ear early easy eat egg elk end epoch equal era err exodus face fan far fast fat fate feat feel fig fine
    fire first fish fit fix flame flap flash fleet flip flower foe fog food form fox free fry full fun fur
    gap gas gem genesis girl goat good gospel got grab grant grasp great green grid grip grit group gum half
    hand hang hard hare harp hash hat heed held hid high hint hip hit hole home hop hope host hot hour hub
    hype ice iceberg idol ill impact inn iris jam jet job key kid killer kin kit lab lad lag lamp lap large
    last late lax leg let lid life light like lime line lip lit live lobe long look lord loss lost lot love
    low lyric mad mail main major mall man map mark mars mask mass mast mat match matter max melt memo men
    met mild min mind mine minor mint miss mist mix mob mom mother mud mule nail nap near net never new next
    nice night nod normal note nuance numb nut oasis oat odd old open opt oracle pace pact pad page pair pal
    palm pan pang par pass past path pea pen perform pesky pig pill pilot pin pinch pit plan plus poem point
    pole poll pop post pot power prep prey pro prune pure put quick race rage rain ram ramp ran range rank
    rap rare rat rate raw ray read real red relief rest rich rid rifle rig rim ring rip rise risk ritual rock
    rod rule run sac sad safe sag sage salt sap sat saw scar scrap sea second secret sect sell sense sent
    sesame sex sharp shift ship short shot sick simple sin sink sip sit site six size ski skip sky slack slim
    slow slug small smart smile snail snap sod soft solo solution son soon soul spa spam spat spatial spice
    spin splash spot spring stamp star staring start state step sting stop strap strong stud study success
    sum sun sure swap sync tab tactile tag tank tap tar task tax tea team tech temp ten term test thank think
    tie tied time timeless tip today told toll took toss total trade trail trait tram trap trek trial trim
    trio trip truss try tub tube tug turn tweak twin twist unit van verge vigil visa wait walk war warm warp
    wash wasp wave weak web wed week well went whim whip white wide wife wild win wire wish woman word year
    young zip
""")
"""Common words of the sort that symbols and brands borrow. Plurals are covered."""

QUALIFIERS = words("""
    acquired atypical autoimmune central congenital familial gestational hereditary idiopathic infantile
    intracranial juvenile malignant neonatal nephrogenic neurogenic ocular orthostatic portal postpartum
    pulmonary renal secondary
""")
"""Before a name, these make it the name of something else: portal hypertension."""

PREFIXES = words("non pre post pseudo hypo hyper para sub pro")

OTHER_HEADS = words("""
    allergy cancer carcinoma deficiency intolerance overdose poisoning receptor resistance syndrome toxicity
    withdrawal
""")
"""After a name, these make it the name of something else: insulin resistance."""

BODY_HEADS = words("attack damage disease disorder failure injury loss pain pressure problem rate sugar")
"""These do the same after a part of the body: blood pressure."""

MEASURES = words("""
    mg mcg g kg ml l iu unit time tablet pill dose second minute hour day week month year yr hop step edge
    percent more fewer other daily
""")
"""A number before one of these is an amount, and not part of a name."""


# "Connective" and "personality" are not ways to say "connect" and "person".
_NEW_MEANING = ("ive", "ity", "al", "ic", "ness", "ance", "ence")


@lru_cache(maxsize=8192)
def root(word: str) -> str:
    """What a lower-case word shares with its inflections, and a verb with its noun: express, expression."""
    if stem(word).endswith(_NEW_MEANING):
        return stem(word)
    return str(Stemmer.Stemmer("english").stemWord(word))


@lru_cache(maxsize=16)
def nouns_of(schema: Schema) -> frozenset[str]:
    """The roots of the words in a schema's types and their aliases."""
    nouns = (noun for kind in schema.types for noun in (kind.name, *kind.aliases))
    return frozenset(root(word) for noun in nouns for word in noun.casefold().split())


@lru_cache(maxsize=16)
def question_roots(schema: Schema) -> frozenset[str]:
    """The roots of the words that ask about a graph, without naming anything in it."""
    verbs = (word for relation in schema.relations for word in relation.name.casefold().split())
    return nouns_of(schema) | {root(word) for word in (*verbs, *ASKING_WORDS, *DESCRIBING_WORDS)}
