# How people word relations that involve drugs.
# Model-written. {h} is the head's name, {t} the tail's; (a|b) picks one, (a|) is optional.

treats:
  head: drug
  tail: disease
  verbs: ["treats", "indicated for", "is a treatment for", "has indication", "may treat"]
  reverse_verbs: ["treated by", "treated with", "has treatment"]
  weight: 5
  besides: ["managed_by"]
  read_as: []
  symmetric: false
  forward: ["treat {t}", "be (used|prescribed|given|taken|administered) to treat {t}", "can (treat|cure) {t}",
    "be (indicated|approved|licensed) (for|to treat) {t}", "be a (treatment|therapy|known treatment) for {t}",
    "be (used|employed|utilized) in the treatment of {t}", "have {t} as an indication",
    "work as a (treatment|therapy) for {t}", "be effective (in|at) treating {t}",
    "serve as (therapy|treatment) for {t}", "treat (patients|people) with {t}",
    "have a therapeutic (effect on|indication for) {t}",
    "be (known|recorded|listed|reported) (to treat|as treating) {t}", "provide (treatment|therapy) for {t}",
    "modify the course of {t}", "be capable of (treating|curing) {t}",
    "be a disease-modifying (therapy|treatment) for {t}", "(cure|heal|remedy|eradicate|reverse|clear up) {t}",
    "be (curative|therapeutic|therapeutically effective|therapeutically indicated) (for|in|against) {t}",
    "(constitute|represent|offer|act as|function as|qualify as) a (cure|therapy|treatment|therapeutic) for {t}",
    "be (applied|deployed|utilised|recommended|authorized|intended) (to cure|for treating|in the therapy of) {t}"]
  backward: ["be treated (with|by) {h}", "be treated by {h}", "respond to (treatment with|therapy with|) {h}",
    "can be (treated|cured) (with|by|using) {h}", "be (an|an approved|a listed) indication (for|of) {h}",
    "be treatable (with|by) {h}", "have {h} as a (treatment|therapy|treatment option)",
    "be (commonly|usually|currently) treated with {h}", "receive treatment (with|from) {h}",
    "be amenable to {h} (therapy|treatment)", "get treated with {h}",
    "be (cured|healed|remedied|eradicated|therapeutically addressed) (by|with|through|by means of) {h}",
    "be (curable|treatable|remediable) (using|via|through|by administering) {h}"]
  heads: ["treatments (for|of) {t}", "{t} (therapies|treatments)",
    "(drugs|medications|compounds|agents) (treating|that treat|indicated for) {t}",
    "(treatment|therapeutic) options for {t}",
    "(approved|known|pharmacological) (therapies|treatments) for {t}", "(medicines|drugs) used to treat {t}"]
  tails: ["indications (of|for) {h}", "{h} indications",
    "(diseases|conditions|illnesses) treated (by|with) {h}", "therapeutic (uses|indications) of {h}",
    "(disorders|diseases) that {h} treats", "(approved|labelled|clinical) indications for {h}"]
  head_tags: ["(as treatment|as therapy|as a cure) for {t}"]
  ask_heads: ["How is {t} treated?", "what do (you|doctors) (give|prescribe) to treat {t}",
    "What (is|are) the (treatment options|drug treatments) for {t}?",
    "(I|My father|My sister) (was|got) diagnosed with {t}. What (treats it|can it be treated with)?",
    "how (to|do you|do doctors) treat {t}", "{t} (treatment|therapy|drug treatment)",
    "With what (drugs|compounds) is {t} treated?", "What's the (treatment|therapy) for {t}?",
    "(treatment|therapy|treatment options) (of|for) {t}(?||)", "How (can|should|would) {t} be treated?",
    "What (drug|drugs|medication|medicines|treatment|therapies) (is|are) (approved|available|licensed|indicated) (for|to treat) {t}?",
    "(Is there|Are there) (a|any|an approved) (treatment|therapy|drug|medication) for {t}(, and what is it|? Which)?",
    "What treats {t}?", "(Tx|tx|DMTs|curative therapy|definitive treatment) for {t}?",
    "(Anything|What's|What is|Any drugs|Is anything) (approved|licensed|on the market|available) for {t}(| yet| now)?",
    "(approved|licensed|available) (drugs|treatments|therapies|therapy) (for|in) {t}(?|)",
    "What (do we|do you|can we|would you) treat {t} with?",
    "What (can we|do we|could I) (offer|use|start|try) (for|in) {t}?"]
  ask_tails: ["What does {h} treat?", "What is {h} (indicated|approved|licensed) for?",
    "what (can|could) (you|I|doctors) treat with {h}", "{h} treats what?",
    "(I was|My mum was) put on {h}. What (does it|is it meant to) treat?",
    "For the treatment of which (diseases|conditions) is {h} (used|employed)?",
    "What (is|can be) treated (with|by) {h}?", "{h} (indications|labeled indications|tx indications)?",
    "{h} is (approved|licensed|indicated|used) for (what|which disease|which conditions)?",
    "(What's|What is) the (indication|licensed use|approved use) (of|for) {h}?",
    "(What|Which) (disease|condition) is {h} for?"]
  ask_whether: ["Would {h} work as a treatment for {t}?", "Can (I|you|one) (take|use) {h} to treat {t}?",
    "Do doctors treat {t} with {h}?",
    "Is {h} an (appropriate|established|accepted) (therapy|treatment) for {t}?",
    "{h} (treats|to treat|indicated for) {t}?",
    "(I have|My patient has) {t}. (Does|Would|Will) {h} treat it?",
    "Is there a treatment relationship between {h} and {t}?",
    "{h} (as tx for|curative in|disease-modifying in) {t}?",
    "Is {h} (approved|licensed|indicated|on label) (for|in) {t}?"]

palliates:
  head: drug
  tail: disease
  verbs: ["palliates", "relieves", "alleviates symptoms of", "symptomatic treatment for"]
  reverse_verbs: ["palliated by", "relieved by"]
  weight: 4
  read_as: []
  symmetric: false
  forward: ["palliate {t}", "relieve {t}", "alleviate {t}", "relieve (the|) symptoms of {t}",
    "ease (the|) symptoms of {t}", "alleviate {t} symptoms",
    "be (used|given|prescribed) to (palliate|relieve|alleviate) {t}",
    "provide (symptomatic|symptom|palliative) relief (for|in|from) {t}",
    "be a (palliative|symptomatic) (treatment|therapy) for {t}", "can (palliate|soothe|mitigate|lessen) {t}",
    "have a palliative (effect on|role in) {t}", "be used (palliatively|symptomatically) (for|in) {t}",
    "reduce the symptoms of {t}", "make {t} (more bearable|easier to live with)",
    "offer (relief from|palliation of) {t}", "help (control|manage|with) the symptoms of {t}",
    "(assuage|allay|soothe|ease|mitigate|lessen|calm|temper) {t}",
    "(dampen|blunt|attenuate|diminish|suppress|quell|abate|lighten) the (symptoms|discomfort|complaints) of {t}",
    "(bring|afford|give|deliver|grant) (relief|comfort|respite|alleviation) (in|from|to patients with) {t}",
    "(serve|act|function|be employed) as (a palliative|a reliever|supportive care|symptom control) (for|in) {t}"]
  backward: ["be palliated (by|with) {h}", "be (relieved|eased|alleviated) (by|with) {h}",
    "can be (palliated|alleviated|mitigated) (with|by|using) {h}",
    "be (managed|treated) (symptomatically|palliatively) with {h}",
    "have symptoms (relieved|eased|that are reduced) by {h}", "get (symptom|symptomatic) relief from {h}",
    "have {h} as a palliative (option|treatment)", "be made more bearable by {h}",
    "receive palliation (from|with) {h}", "improve symptomatically (on|with) {h}",
    "be (assuaged|allayed|soothed|mitigated|lessened|calmed|tempered) (by|with|through) {h}",
    "(find|obtain|gain|derive) (relief|palliation|alleviation|respite) (from|with|through) {h}"]
  heads: ["palliative (drugs|treatments|agents|medications) for {t}",
    "symptomatic (treatments|therapies) (for|of) {t}", "{t} palliatives",
    "(drugs|compounds) (palliating|that palliate|relieving) {t}", "symptom relievers for {t}",
    "(medicines|meds) that ease {t} symptoms"]
  tails: ["(diseases|conditions) (palliated|relieved|eased|alleviated) by {h}",
    "palliative (uses|indications) of {h}", "{h} palliative uses",
    "(illnesses|disorders) whose symptoms {h} (relieves|eases)", "symptomatic indications for {h}",
    "(diseases|ailments) that {h} palliates"]
  head_tags: ["for (relief|palliation|symptom control|alleviation) of {t}"]
  ask_heads: ["What (relieves|eases|palliates|alleviates) {t}?",
    "what can I take to (ease|relieve) (my|the) {t} symptoms", "How is {t} palliated?",
    "{t} (symptom relief|palliation)", "What gives (symptomatic|some) relief (in|from) {t}?",
    "I (have|live with) {t}. What (would|could) ease the symptoms?",
    "How (can|could) the symptoms of {t} be (relieved|lessened)?",
    "(Sx relief|Symptom control|Supportive meds|Comfort meds|Symptomatic tx) (for|in) {t}?"]
  ask_tails: ["What does {h} (palliate|relieve|alleviate|ease)?",
    "What is {h} used (palliatively|symptomatically) for?", "{h} (palliates|relieves) what?",
    "In which (diseases|conditions) does {h} (ease|relieve) the symptoms?",
    "What does {h} give (symptomatic|) relief from?", "For the palliation of what is {h} (used|employed)?",
    "What (is|can be) (palliated|alleviated) by {h}?",
    "{h} gives (sx relief|symptom control|palliation) in what?"]
  ask_whether: ["(Would|Will|Could) {h} (ease|relieve) my {t} symptoms?", "Is {h} palliative (for|in) {t}?",
    "{h} for (symptom relief in|palliation of) {t}?", "Do people with {t} get symptom relief from {h}?",
    "Can {h} take the edge off {t}?", "Does {h} have palliative value in {t}?",
    "Are the symptoms of {t} (eased|lessened|alleviated) by {h}?",
    "{h} for (sx relief|symptom control|comfort care) in {t}?"]

drug_for:
  head: drug
  tail: disease
  verbs: []
  reverse_verbs: []
  weight: 4
  read_as: ["treats", "palliates"]
  symmetric: false
  forward: ["be (used|prescribed|given|taken) for {t}", "help with {t}", "be (good|useful|helpful) for {t}",
    "work (for|against|on) {t}", "be used (in|against) {t}", "be a (drug|medicine|medication) for {t}",
    "can help (people|patients|someone) with {t}", "treat or (palliate|relieve) {t}",
    "be (used|given) to manage {t}", "benefit patients with {t}", "be an option for {t}",
    "have a (use|role) in (managing|the management of) {t}", "palliate or treat {t}",
    "can be (taken|used) for {t}", "be either a treatment or a palliative for {t}",
    "(combat|fight|counter|tackle|address|manage|counteract|ameliorate|improve) {t}",
    "be (efficacious|beneficial|suitable|of use|of benefit|of value) (for|in|against) {t}",
    "be (employed|utilized|administered|dispensed|applied|recommended|deployed) (for|in|against|in cases of) {t}",
    "(help|serve|be used) to (combat|fight|control|handle|deal with|cope with|ameliorate) {t}"]
  backward: ["be (managed|medicated|handled) with {h}", "be helped by {h}", "benefit from {h}",
    "be (treated or palliated|palliated or treated|treated or relieved) (by|with) {h}", "call for {h}",
    "be a (use of|reason to take|reason to prescribe) {h}", "can be (managed|addressed) with {h}",
    "get better (with|on) {h}", "improve (with|on) {h}", "have {h} as a (medication|drug) option",
    "be (combated|fought|countered|tackled|addressed|controlled|ameliorated|improved) (by|with|using) {h}",
    "(warrant|require|be responsive to|yield to|be manageable with) {h}"]
  heads: ["(drugs|medications|medicines|meds) for {t}", "{t} (drugs|medications|meds|medicines|pills)",
    "(drugs|compounds|agents) used (for|in) {t}", "(medication|drug) options for {t}", "remedies for {t}",
    "(pills|medicines) that help with {t}"]
  tails: ["uses (of|for) {h}", "{h} uses", "(conditions|diseases) {h} is (used|prescribed|taken) for",
    "(medical|clinical) (uses|applications) of {h}", "reasons (to take|for prescribing) {h}",
    "(illnesses|conditions) that {h} helps with"]
  head_tags: ["(for|against) {t}", "(for managing|for use in|in the management of|to combat) {t}"]
  ask_heads: ["What helps (with|against) {t}?", "what (can|should|do) (I|you|people) take for {t}",
    "What do (you|doctors) give someone with {t}?", "What is (prescribed|used|given) for {t}?",
    "(medicine|medication) for {t}", "I (have|suffer from) {t}, what can I take?",
    "What (works|is good) for {t}?", "(Rx|rx|Meds|Pharmacotherapy|Drug mgmt) for {t}?",
    "Pt (with|w/) {t}, what (can I give|do I prescribe|are the drug options)?"]
  ask_tails: ["What is {h} (used|taken|prescribed|given) for?", "what's {h} (for|good for)",
    "Why would (someone|a patient|I) (take|be given|be on) {h}?", "What does {h} help with?",
    "When is {h} (used|prescribed)?", "My doctor (gave me|prescribed) {h}. What is it for?",
    "What do people (take|use) {h} for?", "(Pt|Patient) (on|taking) {h}, what for?"]
  ask_whether: ["(Would|Will|Does) {h} help (with|my) {t}?", "Can I (take|use) {h} for {t}?", "{h} for {t}?",
    "Is {h} any (good|use) for {t}?", "Do (people|patients) with {t} (take|get) {h}?",
    "Would a doctor (prescribe|give) {h} for {t}?", "Would {h} work against {t}?",
    "(OK|Reasonable|Any point) to (give|start|try) {h} for {t}?"]

causes:
  head: drug
  tail: side_effect
  verbs: ["causes", "has side effect", "has adverse event", "may cause", "induces"]
  reverse_verbs: ["caused by", "side effect of", "adverse effect of"]
  weight: 5
  read_as: []
  symmetric: false
  forward: ["cause {t}", "can (cause|lead to|produce|trigger|bring on) {t}",
    "have {t} as (a side effect|an adverse effect|an adverse reaction)", "have the side effect (of|) {t}",
    "cause (the side effect|the adverse event) {t}", "induce {t}", "may (cause|result in|provoke) {t}",
    "list {t} (as a side effect|among the adverse reactions)", "be (known|reported|liable) to cause {t}",
    "give (you|people|patients) {t}", "carry a risk of {t}", "lead to {t}",
    "produce {t} as (a side|an unwanted|an adverse) effect",
    "be (associated with|linked to) the (side effect|adverse event) {t}", "give rise to {t}", "result in {t}",
    "come with {t} as a side effect",
    "(provoke|elicit|precipitate|trigger|engender|occasion|evoke|generate|bring about|entail) {t}",
    "be (responsible for|to blame for|a culprit in|a trigger of|a source of|apt to produce|prone to induce) {t}",
    "have {t} as (an undesired|an untoward|a secondary|a collateral|a harmful) (effect|reaction|consequence)"]
  backward: ["be caused by {h}", "be a (known|possible|reported|) side effect of {h}",
    "be an (adverse effect of|adverse reaction to|unwanted effect of) {h}",
    "can be (caused|induced|triggered|brought on) by {h}",
    "occur (with|after taking|during treatment with) {h}", "result from (taking|the use of|) {h}",
    "be (reported|seen|observed) (with|in patients taking) {h}", "be (induced|produced|provoked) by {h}",
    "appear on the label of {h}", "can happen (on|when taking) {h}", "arise from {h} (use|therapy)",
    "be (elicited|precipitated|engendered|occasioned|evoked|generated|brought about) by {h}",
    "(stem|arise|ensue|originate|derive|emerge) from (taking|intake of|administration of|exposure to|) {h}",
    "be (attributable to|ascribed to|a consequence of|a repercussion of|a complication of|secondary to) {h}"]
  heads: ["(drugs|medications|compounds) (causing|that cause|that can cause) {t}",
    "{t}-(causing|inducing) (drugs|agents)", "(drug|medication|pharmacological) causes of {t}",
    "(medicines|drugs) with {t} as a side effect", "(agents|substances) inducing {t}", "culprit drugs for {t}"]
  tails: ["(known|possible|reported|) side effects of {h}",
    "{h} (side effects|adverse effects|adverse events|ADRs)",
    "adverse (reactions to|effects of|events of) {h}",
    "(unwanted|undesirable|untoward|secondary) effects of {h}",
    "side effects (caused by|from|linked to|associated with) {h}", "toxicities of {h}"]
  head_tags: ["with {t} as a side effect", "with the side effect {t}"]
  tail_tags: ["(of|from) {h}", "(due to|secondary to|after taking|on) {h}"]
  ask_heads: ["Which of my (meds|pills) could be giving me {t}?",
    "What (drugs|medicines) could be (behind|to blame for) {t}?",
    "{t} is a side effect of (what|which drugs)?", "drug-induced {t} (causes|culprits)",
    "With which (drugs|medications) has {t} been reported?", "What could I be taking that causes {t}?",
    "By which compounds is {t} (caused|brought about)?", "{t} as an (ADR|AE): which (drugs|meds|agents)?"]
  ask_tails: ["What side effects (can|should) I expect (from|on|with) {h}?", "What (can|does) {h} cause?",
    "I (just started|am about to start) {h}. (Any side effects|What should I watch out for)?",
    "What is the (side effect|adverse effect|adverse event) profile of {h}?",
    "what can go wrong (on|when taking) {h}", "What reactions do people (get from|have to) {h}?",
    "What (harms|unwanted effects) come with {h}?", "(AEs|ADRs|SEs|Tox profile|Safety profile) (of|for) {h}?"]
  ask_whether: ["(Could|Can|Might) my {t} be (from|due to|caused by) {h}?",
    "(Will|Can|Could) {h} give me {t}?", "Do people get {t} (from|on) {h}?", "{h} side effect {t}?",
    "I take {h} and have {t}. (Is that a side effect|Could the drug be the cause)?",
    "Has {t} been reported (with|for) {h}?", "Is {t} a risk (of|with) taking {h}?",
    "{t} (2/2|secondary to|a known ADR of|a known AE with) {h}?"]

binds:
  head: drug
  tail: gene
  verbs: ["binds", "acts on", "binds to", "interacts with"]
  reverse_verbs: ["bound by", "binds", "acted on by"]
  weight: 5
  read_as: ["targets"]
  symmetric: false
  forward: ["bind {t}", "bind to {t}", "act on {t}", "bind (to|) the (protein|gene|receptor) {t}",
    "interact with the protein {t}", "be a (ligand|binder) (of|for) {t}", "have (binding|) affinity for {t}",
    "attach to {t}", "can bind (to|with|) {t}", "be (known|reported|shown) to (bind|bind to|act on) {t}",
    "bind (to|) the (product of|protein encoded by) {t}", "interact (directly|physically|) with {t}",
    "show binding to {t}", "engage {t}", "act upon {t}", "have a binding (relationship|interaction) with {t}",
    "dock (to|onto) {t}",
    "(adhere to|latch onto|couple to|fasten to|affix to|attach onto|dock with|complex with) {t}",
    "(form|make|establish) (a complex|a bond|physical contact) with {t}",
    "(exhibit|display|possess|demonstrate) (affinity|binding affinity|binding activity) (for|toward|towards) {t}",
    "be (bound|attached|docked|complexed) (to|with) {t}"]
  backward: ["be bound by {h}", "be acted (on|upon) by {h}", "bind (to|) (the drug|the compound|) {h}",
    "interact with (the drug|the compound|) {h}", "be a binding (partner|site) (of|for) {h}",
    "have {h} as a ligand", "can be bound by {h}", "encode a protein (bound by|that binds) {h}",
    "be engaged by {h}", "have affinity for {h}", "be (known|reported) to be bound by {h}",
    "(attach to|adhere to|complex with|couple with|recognize|accept) {h}",
    "be (occupied|liganded|contacted|latched onto|physically engaged) by {h}"]
  heads: ["ligands (of|for) {t}", "{t} (ligands|binders)",
    "(drugs|compounds|molecules) (binding|binding to|that bind) {t}", "{t}-binding (drugs|compounds|agents)",
    "(drugs|agents) acting on {t}", "(compounds|chemicals) with affinity for {t}"]
  tails: ["(proteins|genes) bound by {h}", "binding partners of {h}", "{h} binding (proteins|partners)",
    "(proteins|genes|receptors) that {h} (binds|binds to|acts on)", "proteins interacting with {h}",
    "{h}-binding proteins"]
  head_tags: ["with (affinity for|binding to) {t}"]
  ask_heads: ["What binds (to|) {t}?", "What (drugs|compounds) (stick to|latch onto) {t}?",
    "what acts on {t}", "{t} is bound by (what|which compounds)?",
    "I'm (studying|working on) {t}. Which (compounds|drugs) bind it?",
    "By which (drugs|compounds) is {t} bound?", "Is there anything that binds {t}, and if so what?",
    "(Known ligands|Binders|Binding hits|Chemical probes) (for|at|against) {t}?"]
  ask_tails: ["What does {h} (bind|bind to|act on|attach to)?", "To which (genes|proteins) does {h} bind?",
    "{h} binds (to|) what?", "What is the binding profile of {h}?",
    "On which (proteins|receptors) does {h} act?", "With which proteins does {h} interact?",
    "{h} (protein|receptor) binding", "What does {h} (hit|pull down) in (a binding assay|a binding panel)?"]
  ask_whether: ["Is there (binding|a binding interaction) between {h} and {t}?",
    "Do {h} and {t} bind (each other|to one another|)?", "{h} (binds|binding to) {t}?",
    "Has {h} been (shown|found) to bind {t}?", "Is there evidence of {h} (binding|acting on) {t}?",
    "(Would|Will) {h} (stick|attach|bind) to {t}?", "Is {h} (a|a known) {t} (ligand|binder)?",
    "Any (Kd|measured affinity|binding data) for {h} (at|on|against) {t}?"]

targets:
  head: drug
  tail: gene
  verbs: ["targets", "has target", "has drug target"]
  reverse_verbs: ["targeted by", "target of"]
  weight: 4
  read_as: ["binds"]
  symmetric: false
  forward: ["target {t}", "target the (protein|gene|receptor) {t}",
    "have {t} as a (drug|molecular|therapeutic|) target", "be (directed|targeted) (against|at) {t}",
    "be aimed at {t}", "be (known|designed|reported) to target {t}", "hit the target {t}",
    "work by targeting {t}", "can target {t}", "have the target {t}", "be a {t}-targeting (drug|agent)",
    "list {t} as a target", "act by targeting {t}", "be used to target {t}"]
  backward: ["be targeted by {h}", "be a (known|molecular|drug|) target (of|for) {h}",
    "serve as a target (of|for) {h}", "be among the targets of {h}", "can be targeted (with|by) {h}",
    "be the (pharmacological|therapeutic) target of {h}", "be (listed|recorded) as a target of {h}",
    "act as a target for {h}", "get targeted by {h}", "count as a {h} target"]
  heads: ["(drugs|compounds|agents) (targeting|that target) {t}",
    "{t}-(targeting|targeted|directed) (drugs|agents|therapies)", "(drugs|agents) directed against {t}",
    "(medicines|drugs) with {t} as a target", "(drugs|compounds) whose target is {t}",
    "(molecules|drugs) aimed at {t}"]
  tails: ["targets of {h}", "{h} targets",
    "(molecular|protein|drug|gene|pharmacological) targets (of|for) {h}", "(proteins|genes) targeted by {h}",
    "target (proteins|genes) of {h}", "{h}'s (known|) targets"]
  ask_heads: ["What targets {t}?", "{t} is (the|a) target of (what|which drugs)?",
    "What can I use to target {t}?", "For which drugs is {t} a target?", "By what is {t} targeted?",
    "drugs with target {t}", "Which drugs go after {t} as their target?",
    "(Any|Are there|Are there any|Do we have) (approved|) (drugs|antibodies|agents) (against|for|targeting|that hit) {t}?",
    "(drugs|antibodies|approved drugs) (against|hitting|acting on) {t}(?|)",
    "anti-{t} (drugs|antibodies|agents)",
    "Is {t} druggable, and with what?"]
  ask_tails: ["What does {h} target?", "What is the (molecular|drug|) target of {h}?",
    "{h} (target|drug target)", "What's {h}'s target?", "At which proteins is {h} (aimed|directed)?",
    "(What|Which) (receptor|enzyme|protein|kinase|channel|molecule|antigen) does {h} (target|act on|work on|hit)?",
    "(target|molecular target|drug target) (of|for) {h}(?|)",
    "{h} targets (what|which protein)?", "Against which (target|protein) is {h} directed?",
    "What does {h} (hit|go after|work on|work through)?",
    "{h} (hits|acts on|works on|is directed against) (what|which receptor|which enzyme)?",
    "(What|Which) (kinases|receptors|enzymes|proteins|targets) does {h} (hit|bind|cover)?",
    "What is {h} (an antibody against|directed against|aimed at|raised against)?",
    "{h}(:|,| -) (what's the target|target|which target)?"]
  ask_whether: ["Is {t} (one of|among) {h}'s targets?", "{h} (targets|target) {t}?",
    "Are {h} and {t} a drug-target pair?", "Is {t} what {h} targets?", "Could I target {t} (with|using) {h}?",
    "Do the targets of {h} include {t}?", "Is there a drug-target (link|relationship) between {h} and {t}?",
    "Does {h} (hit|work on|work through|go after) {t}?"]

drug_upregulates:
  head: drug
  tail: gene
  verbs: ["upregulates", "increases expression of", "up-regulates"]
  reverse_verbs: ["upregulated by", "expression increased by"]
  weight: 4
  read_as: []
  symmetric: false
  forward: ["upregulate {t}", "up-regulate {t}", "upregulate (the gene|the expression of) {t}",
    "increase (the|) expression of {t}", "raise {t} (expression|mRNA levels|transcript levels)",
    "induce (the|) (expression|transcription) of {t}", "boost {t} expression",
    "cause (upregulation|overexpression) of {t}", "turn up {t}",
    "lead to (higher|increased|elevated) expression of {t}", "be (known|reported|shown) to upregulate {t}",
    "can (upregulate|enhance the expression of) {t}", "regulate {t} upward",
    "have an upregulating effect on {t}",
    "(heighten|augment|amplify|enhance|boost|elevate|intensify|potentiate|escalate) (expression|transcription) of {t}",
    "(ramp up|turn up|dial up|push up|scale up) (the expression of|the transcription of|) {t}",
    "(cause|elicit|bring about|prompt) (a rise|an increase|a surge|an elevation|an upswing) in {t} expression"]
  backward: ["be upregulated by {h}", "be up-regulated (by|in response to|after) {h}",
    "be (induced|turned up) by {h}", "show (increased|higher|elevated) expression (with|after|under) {h}",
    "go up (with|after treatment with) {h}", "be overexpressed (after|on) exposure to {h}",
    "increase in expression (with|due to) {h}", "be more (highly|strongly) expressed (with|after) {h}",
    "get upregulated by {h}", "undergo upregulation by {h}",
    "be (induced|ramped up|dialed up|positively regulated|upwardly regulated) by {h}",
    "(show|exhibit|display) (heightened|augmented|amplified|enhanced|boosted|intensified) expression after {h}",
    "be (more|) (abundantly|strongly|intensely|highly) (expressed|transcribed) (under|after|in response to) {h}"]
  heads: ["(drugs|compounds) (upregulating|that upregulate) {t}", "(chemical|drug) upregulators of {t}",
    "{t}-upregulating (drugs|compounds)", "(drugs|agents) increasing {t} expression",
    "(chemical|pharmacological) inducers of {t} expression", "compounds that (raise|boost) {t} expression"]
  tails: ["genes (upregulated|up-regulated|induced) by {h}", "{h}-(upregulated|induced) genes",
    "{h} upregulated genes", "genes with (increased|higher) expression (after|under) {h}",
    "genes that {h} (upregulates|turns up)", "transcripts (raised|increased) by {h}"]
  head_tags: ["with an upregulating effect on {t}"]
  tail_tags: ["with (higher|raised|heightened) expression after {h}"]
  ask_heads: ["What drugs can I use to (raise|boost|increase) {t} expression?",
    "{t} is upregulated by which (drugs|compounds)?", "Which (drugs|chemicals) make {t} expression go up?",
    "compounds {t} upregulation", "By which compounds is {t} upregulated?",
    "How can {t} be upregulated pharmacologically?", "Which drug treatments result in more {t} mRNA?",
    "{t} (mRNA|transcript|expression) up after which compounds?"]
  ask_tails: ["What does {h} upregulate?", "Which genes go up (with|after|on) {h}?",
    "What (is|gets) upregulated by {h}?", "{h} upregulates (what|which genes)?",
    "The expression of which genes (is increased by|rises with) {h}?",
    "I treated cells with {h}. Which genes should go up?", "What does {h} increase the expression of?",
    "(Up DEGs|Up-genes|Genes with positive logFC) after {h}?"]
  ask_whether: ["Does {t} expression (go up|rise|increase) (with|after|on) {h}?", "{h} upregulates {t}?",
    "Is the expression of {t} (increased|raised|enhanced) by {h}?", "Would {h} push {t} expression up?",
    "Is there upregulation of {t} by {h}?", "Will I see more {t} mRNA after {h}?",
    "Is {h} an upregulator of {t}?", "{t} (mRNA up|up on RNA-seq|positive fold change) after {h}?"]

drug_downregulates:
  head: drug
  tail: gene
  verbs: ["downregulates", "decreases expression of", "down-regulates"]
  reverse_verbs: ["downregulated by", "expression decreased by"]
  weight: 4
  read_as: []
  symmetric: false
  forward: ["downregulate {t}", "down-regulate {t}", "downregulate (the gene|the expression of) {t}",
    "decrease (the|) expression of {t}", "lower {t} (expression|mRNA levels|transcript levels)",
    "suppress (the|) (expression|transcription) of {t}", "reduce {t} expression",
    "cause (downregulation|underexpression) of {t}", "turn down {t}",
    "lead to (lower|decreased|reduced) expression of {t}", "be (known|reported|shown) to downregulate {t}",
    "can (downregulate|repress) {t}", "regulate {t} downward", "have a downregulating effect on {t}",
    "(diminish|dampen|attenuate|curtail|suppress|repress|lessen|depress|weaken) (expression|transcription) of {t}",
    "(tone down|turn down|dial down|push down|scale back) (the expression of|the transcription of|) {t}",
    "(cause|elicit|bring about|prompt) (a fall|a decrease|a drop|a decline|a reduction) in {t} expression"]
  backward: ["be downregulated by {h}", "be down-regulated (by|in response to|after) {h}",
    "be (repressed|turned down) by {h}", "show (decreased|lower|reduced) expression (with|after|under) {h}",
    "go down (with|after treatment with) {h}", "be underexpressed (after|on) exposure to {h}",
    "drop in expression (with|due to) {h}", "be less (highly|strongly|) expressed (with|after) {h}",
    "get downregulated by {h}", "undergo downregulation by {h}",
    "be (repressed|toned down|dialed down|negatively regulated|downwardly regulated) by {h}",
    "(show|exhibit|display) (diminished|dampened|attenuated|curtailed|suppressed|weakened) expression after {h}",
    "be (more|) (weakly|faintly|poorly|sparsely) (expressed|transcribed) (under|after|in response to) {h}"]
  heads: ["(drugs|compounds) (downregulating|that downregulate) {t}", "(chemical|drug) downregulators of {t}",
    "{t}-downregulating (drugs|compounds)", "(drugs|agents) decreasing {t} expression",
    "(chemical|pharmacological) suppressors of {t} expression", "compounds that (lower|reduce) {t} expression"]
  tails: ["genes (downregulated|down-regulated|repressed) by {h}", "{h}-(downregulated|repressed) genes",
    "{h} downregulated genes", "genes with (decreased|lower) expression (after|under) {h}",
    "genes that {h} (downregulates|turns down)", "transcripts (lowered|reduced) by {h}"]
  head_tags: ["with a downregulating effect on {t}"]
  tail_tags: ["with (lower|reduced|diminished) expression after {h}"]
  ask_heads: ["What drugs can I use to (lower|reduce|suppress) {t} expression?",
    "{t} is downregulated by which (drugs|compounds)?",
    "Which (drugs|chemicals) make {t} expression go down?", "compounds {t} downregulation",
    "By which compounds is {t} downregulated?", "How can {t} be downregulated pharmacologically?",
    "Which drug treatments result in less {t} mRNA?",
    "{t} (mRNA|transcript|expression) down after which compounds?"]
  ask_tails: ["What does {h} downregulate?", "Which genes go down (with|after|on) {h}?",
    "What (is|gets) downregulated by {h}?", "{h} downregulates (what|which genes)?",
    "The expression of which genes (is decreased by|falls with) {h}?",
    "I treated cells with {h}. Which genes should go down?", "What does {h} reduce the expression of?",
    "(Down DEGs|Down-genes|Genes with negative logFC) after {h}?"]
  ask_whether: ["Does {t} expression (go down|fall|decrease) (with|after|on) {h}?", "{h} downregulates {t}?",
    "Is the expression of {t} (decreased|lowered|diminished) by {h}?", "Would {h} push {t} expression down?",
    "Is there downregulation of {t} by {h}?", "Will I see less {t} mRNA after {h}?",
    "Is {h} a downregulator of {t}?", "{t} (mRNA down|down on RNA-seq|negative fold change) after {h}?"]

drug_changes_expression:
  head: drug
  tail: gene
  verbs: []
  reverse_verbs: []
  weight: 2
  read_as: ["drug_upregulates", "drug_downregulates"]
  symmetric: false
  forward: ["change (the|) expression of {t}", "alter {t} expression",
    "affect the (expression|transcription) of {t}", "upregulate or downregulate {t}",
    "modulate {t} expression", "regulate (the expression of|the gene|) {t}", "raise or lower {t} expression",
    "downregulate or upregulate {t}"]
  backward: ["be (regulated|dysregulated) by {h}", "be differentially expressed (after|with|under) {h}",
    "change in expression (with|after) {h}",
    "be (up- or downregulated|upregulated or downregulated|either up or down regulated) by {h}",
    "show altered expression (with|after) {h}"]
  heads: ["(drugs|compounds) (altering|affecting|that change) {t} expression",
    "(chemical|drug) modulators of {t} expression", "compounds regulating {t}"]
  tails: ["genes (regulated|dysregulated) by {h}", "{h}-responsive genes",
    "genes whose expression {h} (changes|alters)"]
  ask_heads: ["Which drugs (shift|influence) {t} expression(, up or down|)?",
    "The expression of {t} is (changed|affected) by which compounds?",
    "What drugs move {t} expression either way?"]
  ask_tails: ["What is the (gene expression|transcriptional) signature of {h}?",
    "Which genes go up or down (with|after) {h}?",
    "The expression of which genes is (altered|affected) by {h}?"]
  ask_whether: ["Does {h} have any effect on {t} expression?", "Does {t} expression change (with|after) {h}?",
    "Is the expression of {t} (influenced|modified) by {h}?"]

drug_resembles:
  head: drug
  tail: drug
  verbs: ["resembles", "similar to", "is structurally similar to"]
  reverse_verbs: ["resembled by"]
  weight: 3
  read_as: []
  symmetric: true
  forward: ["resemble {t}", "be (chemically|structurally|) similar to {t}",
    "be (an analogue|an analog|a structural analog) of {t}", "look (chemically|structurally|) like {t}",
    "have a (structure similar to|similar structure to|resemblance to) {t}", "bear a resemblance to {t}",
    "be (like|comparable to|akin to) {t}", "share structural similarity with {t}",
    "be (akin|alike|analogous|comparable|close|chemically related|structurally akin) to {t}",
    "(bear|show|exhibit|display|share) (a resemblance|a likeness|similarity|a structural kinship) (to|with) {t}",
    "(mirror|echo|parallel|approximate|take after) {t}"]
  backward: ["be resembled by {h}", "resemble {h}", "be (chemically|structurally|) (similar|close) to {h}",
    "have {h} as an analog", "show (chemical|) similarity to {h}",
    "be (a congener|a lookalike|a chemical cousin|a close relative|a near neighbour) of {h}",
    "be (reminiscent of|much like|nearly the same as|alike in structure to) {h}"]
  heads: ["(drugs|compounds|molecules) (similar to|resembling|like) {t}",
    "(structural|chemical|) analogs of {t}", "{t} (analogues|lookalikes)"]
  tails: ["(medicines|compounds) that {h} resembles", "chemical (relatives|neighbours) of {h}",
    "{h}-like (drugs|compounds)"]
  head_tags: ["(like|akin to|analogous to) {t}"]
  ask_heads: ["What (is|else is) (similar to|like) {t}?", "What resembles {t}?", "similar drugs {t}",
    "(Nearest neighbors|Analogs|Congeners|Tanimoto neighbours) of {t}?"]
  ask_tails: ["What does {h} resemble?", "What is {h} (chemically|structurally|) similar to?",
    "To which compounds is {h} (similar|alike)?"]
  ask_whether: ["Are {h} and {t} (chemically|structurally|) (similar|alike)?",
    "Do {h} and {t} resemble (each other|one another)?",
    "Is there a (resemblance|similarity) between {h} and {t}?", "Do {h} and {t} have similar structures?",
    "{h} and {t}: (same scaffold|similar chemotype|close analogs)?"]

includes:
  head: drug_class
  tail: drug
  verbs: ["includes", "has member", "contains"]
  reverse_verbs: ["belongs to", "member of", "included in", "has class", "in class"]
  weight: 3.5
  read_as: []
  symmetric: false
  forward: ["include {t}", "contain {t}", "have {t} as a member", "be the (drug|pharmacologic|) class of {t}",
    "cover {t}", "encompass {t}", "count {t} as a member",
    "(comprise|encompass|incorporate|embrace|cover|subsume|take in) {t}",
    "(count|number|list|feature) {t} among the (members|representatives|drugs)"]
  backward: ["be included (in|by) {h}", "belong to (the class|the drug class|) {h}", "be a member of {h}",
    "be (classified|classed|categorized) (as|under) {h}", "fall (under|into|within) {h}",
    "be in the {h} (class|category|group|family)", "be one of the {h}",
    "be (categorized|classed|catalogued|grouped|ranked|subsumed|listed) (as|under|among|within) {h}",
    "be (a representative|an example|an instance|an exemplar|a constituent) of {h}",
    "(pertain to|fall within|come under|form part of|fit into) {h}",
    "be (encompassed|comprised|covered|embraced) by {h}"]
  heads: ["(drug|pharmacologic|pharmacological) classes (of|for|containing) {t}", "{t} drug classes",
    "(classes|categories) that {t} belongs to"]
  tails: ["members of (the class|) {h}", "(drugs|compounds|medications) in (the class|) {h}",
    "examples of {h}", "{h} (class|) drugs"]
  head_tags: ["(of|for) {t}"]
  tail_tags: ["(in|from|of) (the class|) {h}", "(in|from) the {h} (class|group)"]
  ask_heads: ["What (kind|type|class|sort) of (drug|medicine) is {t}?", "How is {t} classified?",
    "{t} (drug|pharmacologic) class", "To which (class|drug family) does {t} belong?",
    "{t}: (drug class|which class|pharm class)?", "(What|Which) (drug|) class (is|of drug is|of medication is) {t}(| in)?",
    "(What is|What's) the (drug|pharmacological|therapeutic|) class of {t}?", "(class|drug class) of {t}",
    "(What|Which) (class|family|group|category) of (drugs|medicines) does {t} belong to?"]
  ask_tails: ["Which drugs are {h}?", "What (is|falls) in the {h} (class|category)?",
    "What does the class {h} (include|consist of)?", "(Agents|Meds|Examples) in the {h} class?"]
  ask_whether: ["Is {t} (a|a kind of|a type of) {h}?", "Does {t} count as {h}?",
    "Is {h} the class {t} (belongs to|is in)?", "{t} in the {h} (class|family|group)?"]

drug_interacts:
  head: drug
  tail: drug
  verbs: ["interacts with", "has drug interaction with", "interacts"]
  reverse_verbs: []
  weight: 4
  read_as: []
  symmetric: true
  forward: ["interact with {t}", "have (a drug|an|a known|a drug-drug) interaction with {t}",
    "can (interact|interfere|clash) with {t}", "be (known|reported) to interact with {t}",
    "interfere with {t}", "interact with the (drug|medication) {t}",
    "cause an interaction (with|when taken with) {t}", "clash with {t}", "may interact with {t}",
    "show an interaction with {t}", "react with {t}", "be flagged for interaction with {t}",
    "have a DDI with {t}", "interact when (combined|given|co-administered) with {t}"]
  backward: ["interact with {h}", "be interacted with by {h}",
    "have (an|a recorded|a documented) interaction with {h}", "can interact with {h}",
    "be affected by co-administration of {h}", "conflict with {h}", "be listed as interacting with {h}",
    "carry an interaction warning (with|for) {h}", "mix badly with {h}", "enter into interaction with {h}"]
  heads: ["(drugs|medications|medicines) (interacting|that interact) with {t}", "{t} (drug|) interactions",
    "(drug|drug-drug) interactions (of|with|for) {t}", "{t} DDIs", "(meds|drugs) that clash with {t}",
    "interacting drugs for {t}"]
  tails: ["(drugs|medicines) that {h} interacts with", "(known|recorded) interactions of {h}",
    "{h}'s drug interactions", "(medication|medicine) interactions with {h}",
    "(agents|compounds) having an interaction with {h}", "drugs to avoid mixing with {h}"]
  ask_heads: ["What interacts with {t}?",
    "I'm (on|taking) {t}. What (other drugs|medicines) interact with it?",
    "Which (drugs|meds) are a problem (with|alongside) {t}?",
    "What medicines should I be careful (mixing|combining) with {t}?", "interaction check {t}",
    "Which drugs need caution when given with {t}?", "what meds interfere with {t}"]
  ask_tails: ["What does {h} interact with?", "With which (drugs|medications) does {h} interact?",
    "{h} interacts with (what|which drugs)?", "What drug interactions does {h} have?",
    "My patient takes {h}. Which interactions (matter|are known)?", "What does {h} clash with?",
    "Which drugs is {h} known to interfere with?"]
  ask_whether: ["Do {h} and {t} interact?", "Is there (an|a drug|any) interaction between {h} and {t}?",
    "{h} (and|+|with) {t} interaction?", "Is it a problem to take {h} (with|together with) {t}?",
    "I take {h} and {t}. (Do they interact|Any interaction)?",
    "Do {h} and {t} (interfere with each other|clash)?",
    "Any interaction if {h} is (combined|given) with {t}?"]

has_enzyme:
  head: drug
  tail: gene
  verbs: ["has enzyme", "metabolised by", "metabolized by", "substrate of"]
  reverse_verbs: ["metabolizes", "enzyme of", "metabolises"]
  weight: 3
  read_as: []
  symmetric: false
  forward: ["be (metabolised|metabolized) (by|via|through) {t}", "have (the|) enzyme {t}",
    "have {t} as (an|a metabolizing) enzyme", "be broken down by {t}",
    "be a substrate (of|for) (the enzyme|) {t}", "undergo (metabolism|biotransformation) (by|via) {t}",
    "be processed by the enzyme {t}", "depend on {t} for metabolism"]
  backward: ["metabolize {h}", "metabolise {h}", "break down {h}", "be an enzyme (of|for) {h}",
    "be (involved in|responsible for) the metabolism of {h}", "have {h} as a substrate",
    "act as an enzyme (on|for) {h}"]
  heads: ["substrates of {t}", "{t} substrates",
    "(drugs|compounds) (metabolised|metabolized|broken down) by {t}"]
  tails: ["enzymes (of|for|metabolizing|that break down) {h}", "{h} (metabolizing|) enzymes",
    "(metabolic|drug-metabolising) enzymes for {h}"]
  ask_heads: ["What does {t} (metabolize|metabolise|break down)?", "For which drugs is {t} (an|the) enzyme?",
    "Which drugs go through {t} metabolism?"]
  ask_tails: ["How is {h} (metabolised|metabolized|broken down)?", "What (metabolizes|breaks down) {h}?",
    "Which (enzyme|enzymes|CYP) would (handle|clear|process) {h}?", "{h} metabolism enzyme"]
  ask_whether: ["Is {h} a {t} substrate?", "Does the metabolism of {h} (involve|depend on) {t}?",
    "Is {t} the enzyme that (clears|breaks down) {h}?"]

has_carrier:
  head: drug
  tail: gene
  verbs: ["has carrier", "carried by"]
  reverse_verbs: ["carrier of", "carries"]
  weight: 2
  read_as: []
  symmetric: false
  forward: ["have (the|) carrier {t}", "have {t} as a carrier (protein|)",
    "be carried (in the blood|in plasma|) by {t}", "use {t} as a carrier",
    "bind to the carrier (protein|) {t}", "travel in the blood on {t}"]
  backward: ["carry {h}", "be a carrier (protein|) (of|for) {h}", "act as a carrier for {h}",
    "carry {h} (in the blood|through the circulation)", "serve as the carrier of {h}"]
  heads: ["(drugs|compounds) carried by {t}", "drugs with {t} as (a|their) carrier", "{t}-carried drugs"]
  tails: ["carriers (of|for) {h}", "{h} (carriers|carrier proteins)", "(plasma|) carrier proteins for {h}"]
  ask_heads: ["What does {t} carry?", "For which drugs is {t} (a|the) carrier?", "{t} is the carrier of what?"]
  ask_tails: ["What carries {h} (in the blood|around the body|)?", "What is the carrier (of|for) {h}?",
    "Which carrier does {h} (use|have)?"]
  ask_whether: ["Is {t} {h}'s carrier?", "Does {h} rely on {t} as its carrier?", "{h} carrier {t}?"]

has_transporter:
  head: drug
  tail: gene
  verbs: ["has transporter", "transported by"]
  reverse_verbs: ["transporter of", "transports"]
  weight: 2
  read_as: []
  symmetric: false
  forward: ["have (the|) transporter {t}", "be transported (by|via|through) {t}", "have {t} as a transporter",
    "use the transporter {t}", "be a substrate of the transporter {t}",
    "be (pumped|moved) across membranes by {t}", "enter or leave cells (via|through) {t}"]
  backward: ["transport {h}", "be a transporter (of|for) {h}",
    "mediate the (transport|uptake or efflux) of {h}", "move {h} across (the cell membrane|membranes)",
    "act as a transporter for {h}"]
  heads: ["(drugs|compounds) transported by {t}", "transport substrates of {t}",
    "drugs with {t} as (a|their) transporter"]
  tails: ["transporters (of|for) {h}", "{h} transporters",
    "(membrane transporters|transport proteins) for {h}"]
  ask_heads: ["What does {t} transport?", "For which drugs is {t} (a|the) transporter?",
    "Which drugs does {t} pump?"]
  ask_tails: ["What transports {h}?", "How is {h} transported (across membranes|into cells)?",
    "Which (transporter|transporters) would (handle|move) {h}?"]
  ask_whether: ["Does the transport of {h} (involve|depend on) {t}?", "Is {t} {h}'s transporter?",
    "{h} transporter {t}?"]

drug_disease_association:
  head: drug
  tail: disease
  verbs: ["associated with", "linked to", "related to"]
  reverse_verbs: ["associated with", "has associated drug"]
  weight: 3
  read_as: []
  symmetric: false
  forward: ["be associated with (the disease|) {t}", "be (linked|related|connected|tied) to {t}",
    "have (an association|a link|a connection) with {t}", "be (recorded|listed) in association with {t}",
    "relate to {t}", "show an association with {t}"]
  backward: ["be associated with (the drug|) {h}", "be (linked|related|connected) to {h}",
    "have (an association with|a link to) {h}", "have {h} as an associated drug",
    "come up in connection with {h}"]
  heads: ["(drugs|compounds|medications) (associated with|linked to|related to) {t}",
    "{t}-(associated|related) drugs", "drug associations (of|for) {t}"]
  tails: ["(diseases|conditions) (associated with|linked to|related to) {h}",
    "disease associations (of|for) {h}", "{h}-(associated|related) diseases"]
  ask_heads: ["With which drugs is {t} associated?", "Which drugs have (something|anything) to do with {t}?",
    "{t} associated drugs"]
  ask_tails: ["With which (diseases|conditions) is {h} associated?",
    "What diseases has {h} been (linked|tied) to?", "{h} disease links"]
  ask_whether: ["Is there (an association|a link) between {h} and {t}?",
    "Are {h} and {t} (associated|linked)?", "Has {h} been (linked to|associated with) {t}?"]

drug_pathway:
  head: drug
  tail: pathway
  verbs: ["associated with", "involved in", "affects pathway"]
  reverse_verbs: ["associated with", "involves drug"]
  weight: 2
  read_as: []
  symmetric: false
  forward: ["be associated with (the pathway|) {t}", "be involved in {t}",
    "be (linked|related|connected) to {t}", "affect (the pathway|) {t}",
    "act (on|in|through) the {t} pathway", "play a (role|part) in {t}", "feature in {t}"]
  backward: ["be associated with (the drug|) {h}", "involve {h}", "be (affected|influenced) by {h}",
    "be (linked|related) to {h}", "include the drug {h}"]
  heads: ["(drugs|compounds) (associated with|involved in|linked to) {t}",
    "drugs (in|affecting) the {t} pathway", "{t}-related drugs"]
  tails: ["pathways (of|for|associated with|linked to) {h}", "{h} pathways",
    "pathways (affected by|involving) {h}"]
  ask_heads: ["Which drugs (touch|show up in) {t}?", "With which drugs is {t} associated?",
    "What drugs are in the {t} pathway?"]
  ask_tails: ["Through which pathways does {h} (act|work)?", "In which pathways (is|do we find) {h}?",
    "What pathways does {h} (touch|influence)?"]
  ask_whether: ["Is there (a link|an association) between {h} and the pathway {t}?",
    "Does {h} have anything to do with {t}?", "Is {t} one of {h}'s pathways?"]

inhibits:
  head: drug
  tail: gene
  verbs: ["inhibits", "blocks", "inhibitor of", "antagonist of", "blocker of", "antagonizes"]
  reverse_verbs: ["inhibited by", "blocked by"]
  action_of: targets
  actions: ["inhibitor", "antagonist", "blocker", "decreases activity"]
  weight: 2
  read_as: []
  symmetric: false
  forward: ["inhibit {t}", "block {t}", "be an (inhibitor|antagonist) of {t}", "antagonize {t}",
    "inhibit the (activity|function) of {t}", "act as a {t} (inhibitor|blocker|antagonist)", "inactivate {t}"]
  backward: ["be inhibited by {h}", "be (blocked|antagonized|inactivated) by {h}",
    "lose activity in the presence of {h}", "have {h} as an (inhibitor|antagonist)",
    "can be (inhibited|blocked) with {h}"]
  heads: ["{t} (inhibitors|blockers|antagonists)", "(inhibitors|antagonists) of {t}",
    "(drugs|compounds) (inhibiting|blocking) {t}"]
  tails: ["(proteins|enzymes) inhibited by {h}", "receptors (blocked|antagonized) by {h}",
    "proteins that {h} inhibits"]
  ask_heads: ["What (inhibits|blocks) {t}?", "How can I (block|inhibit) {t}?", "{t} inhibitor"]
  ask_tails: ["What does {h} (inhibit|block)?", "{h} is an (inhibitor|antagonist) of what?",
    "Which enzyme does {h} shut down?",
    "(What|Which) (enzyme|receptor|protein|kinase|channel) does {h} (inhibit|block)?"]
  ask_whether: ["Is {h} a {t} (inhibitor|blocker|antagonist)?", "Is {t} activity (blocked|inhibited) by {h}?",
    "Can I inhibit {t} with {h}?"]

activates:
  head: drug
  tail: gene
  verbs: ["activates", "agonist of", "stimulates", "activator of"]
  reverse_verbs: ["activated by", "has agonist"]
  action_of: targets
  actions: ["agonist", "activator", "opener", "increases activity"]
  weight: 2
  read_as: []
  symmetric: false
  forward: ["activate {t}", "be (an agonist|an activator|a partial agonist) of {t}", "stimulate {t}",
    "act as an agonist (at|on) {t}", "increase the activity of {t}", "have agonist activity at {t}"]
  backward: ["be activated by {h}", "be stimulated by {h}", "have {h} as an (agonist|activator)",
    "become active in response to {h}", "can be activated with {h}"]
  heads: ["{t} (agonists|activators)", "(agonists|activators) (of|for) {t}",
    "(drugs|compounds) (activating|stimulating) {t}"]
  tails: ["(receptors|proteins) activated by {h}", "receptors stimulated by {h}",
    "proteins that {h} activates"]
  ask_heads: ["What (activates|stimulates) {t}?", "How can I activate {t}?", "{t} agonist"]
  ask_tails: ["What does {h} (activate|stimulate)?", "{h} is an agonist (of|at) what?",
    "At which receptors is {h} an agonist?"]
  ask_whether: ["Is {h} a {t} (agonist|activator)?", "Can I activate {t} with {h}?",
    "Does {h} show agonism at {t}?"]

contraindicated:
  head: drug
  tail: disease
  verbs: ["contraindicated in", "contraindicated for", "has contraindication"]
  reverse_verbs: ["contraindication of", "contraindicates"]
  weight: 3
  read_as: []
  symmetric: false
  forward: ["be contraindicated (in|for|with) {t}", "be contraindicated in (patients|people) with {t}",
    "should be avoided (in|with|by people with) {t}", "be (unsafe|dangerous|risky) (in|for someone with) {t}",
    "have {t} as a contraindication", "must be (withheld|avoided) in {t}", "be off limits with {t}"]
  backward: ["be a contraindication (to|for|of) {h}", "contraindicate {h}",
    "rule out (the use of|taking) {h}", "make {h} unsafe", "be a reason to avoid {h}"]
  heads: ["(drugs|medications) contraindicated in {t}", "(drugs|medicines|meds) to avoid (in|with) {t}",
    "unsafe drugs (in|for) {t}"]
  tails: ["contraindications (of|to|for) {h}", "{h} contraindications", "conditions that rule out {h}"]
  ask_heads: ["What (drugs|medicines) should I (avoid|stay away from) (with|if I have) {t}?",
    "What is contraindicated in {t}?", "I have {t}. Which drugs are dangerous for me?",
    "(What|Which) (drugs|meds|medicines) (must|should) be (avoided|withheld) in {t}?",
    "(What|Which drugs) (can't|shouldn't|must not) be (given|used|prescribed) in {t}?"]
  ask_tails: ["Who should avoid {h}?", "When is {h} contraindicated?", "Who (should not|shouldn't|cannot|must not) (take|get|be given) {h}?",
    "When should {h} (not be used|be avoided|not be given)?", "{h} (contraindications|CIs)(?|)",
    "In which conditions is {h} (unsafe|to be avoided)?",
    "(Any|Are there any|What are the|Main) contraindications (to|for|with) {h}?",
    "(Which|What) patients (can't|should not|shouldn't) (have|take|be on|receive) {h}?"]
  ask_whether: ["Should (I|someone) avoid {h} (with|because of) {t}?",
    "Is it (dangerous|unsafe) to (take|give) {h} with {t}?", "{h} contraindicated in {t}?",
    "Is {t} a contraindication (to|for) {h}?",
    "Any (problem|reason to avoid|contraindication to) (giving|using|) {h} in {t}?"]

drug_causes_disease:
  head: drug
  tail: disease
  verbs: ["causes", "induces", "can induce"]
  reverse_verbs: ["caused by", "induced by"]
  weight: 2
  read_as: []
  symmetric: false
  forward: ["cause (the disease|) {t}", "induce {t}", "can (cause|lead to|trigger|bring on) {t}",
    "be a cause of {t}", "raise the risk of {t}", "make people develop {t}"]
  backward: ["be (caused|induced) by {h}", "can be (triggered|brought on) by {h}",
    "result from (exposure to|taking) {h}", "develop (because of|as a result of) {h}",
    "be a complication of {h} (use|therapy)"]
  heads: ["(drugs|chemicals) (causing|that induce) {t}", "(drug|chemical) causes of {t}",
    "{t}-inducing (drugs|agents)"]
  tails: ["(diseases|conditions) (caused|induced) by {h}", "{h}-induced (diseases|disorders)",
    "illnesses resulting from {h}"]
  ask_heads: ["Which drugs can give you {t}?", "What medicines are to blame for {t}?",
    "Exposure to which chemicals leads to {t}?"]
  ask_tails: ["What (diseases|illnesses) can you get from {h}?", "What disease does {h} bring on?",
    "Which disorders follow from exposure to {h}?"]
  ask_whether: ["Can you get {t} from (taking|) {h}?", "Could {h} have caused my {t}?",
    "Is there such a thing as {h}-induced {t}?"]

drug_food:
  head: drug
  tail: food
  verbs: ["interacts with", "has food interaction"]
  reverse_verbs: ["interacts with", "affects"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["interact with (the food|) {t}", "have a food interaction with {t}",
    "should be taken apart from {t}"]
  backward: ["interact with {h}", "interfere with {h}", "should be avoided (with|while taking) {h}"]
  heads: ["(drugs|medicines) that interact with {t}"]
  tails: ["(food|dietary) interactions (of|with) {h}", "foods to avoid (with|on) {h}"]
  ask_heads: ["Which (medicines|pills) mix badly with {t}?"]
  ask_tails: ["What (foods|food and drink) should I avoid (on|while taking) {h}?"]
  ask_whether: ["Is it a problem to have {t} while (on|taking) {h}?"]

kills:
  head: drug
  tail: organism
  verbs: ["kills", "active against", "effective against"]
  reverse_verbs: ["killed by", "susceptible to"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["kill {t}", "be (active|effective) against {t}", "have activity against {t}", "cover {t}"]
  backward: ["be killed by {h}", "be (susceptible|sensitive) to {h}", "be (covered|eradicated) by {h}"]
  heads: ["(antibiotics|antimicrobials|drugs) (active|effective) against {t}"]
  tails: ["(organisms|bacteria|pathogens) (susceptible to|killed by) {h}"]
  ask_heads: ["What (kills|covers|gets rid of) {t}?"]
  ask_tails: ["What is the (antimicrobial|) spectrum of {h}?"]
  ask_whether: ["(Will|Would) {h} (wipe out|kill off) {t}?"]
