# How people word the ways in which a gene bears on a disease, and how a disease is passed on.
# Model-written. {h} is the head's name, {t} the tail's; (a|b) picks one, (a|) is optional.

caused_by_gene:
  head: disease
  tail: gene
  verbs: ["caused by", "has causal gene", "has causative gene"]
  reverse_verbs: ["causes", "causal gene of", "mutated in"]
  weight: 5.5
  read_as: ["disease_gene"]
  forward: ["be caused by (mutations in|variants in|) {t}",
    "be caused by (a mutation|defects|pathogenic variants|changes|loss of function) in {t}",
    "result from {t} (mutations|variants)", "be (due|attributed) to (changes|variants|mutations) in {t}",
    "have {t} as (a causal|a causative|the disease-causing) gene", "arise from (a faulty|mutated) {t}",
    "can be caused by {t}", "(result|arise|stem|come) from (mutations|variants|changes|alterations) in {t}",
    "be (traced|ascribed|attributable|traceable|imputed) to (mutations in|lesions in|variation in|) {t}"]
  backward: ["cause {h}", "be (mutated|altered|defective|faulty|broken|affected) in {h}",
    "cause {h} (when mutated|)", "underlie {h}", "be (responsible for|behind|to blame for) {h}",
    "be a (causal|causative|disease-causing) gene (for|of|in) {h}", "(lead to|result in|give rise to) {h}",
    "be (a|the|a known) cause of {h}", "be (causative|causal|pathogenic) (for|of) {h}", "can cause {h}",
    "be (the culprit|a culprit|a driver) in {h}", "(account for|explain) {h}"]
  heads: ["(diseases|syndromes|disorders) caused by (mutations in|variants in|) {t}",
    "(conditions|syndromes) caused by {t} (mutations|variants)", "(conditions|diseases) due to {t} (defects|variants)"]
  tails: ["(causal|causative|disease-causing) genes (for|of|in) {h}",
    "genes (behind|underlying|mutated in|responsible for|causing) {h}", "genetic causes of {h}",
    "{h} (causal|causative) genes"]
  tail_tags: ["behind {h}"]
  ask_heads: ["What do (mutations|variants) in {t} cause?", "What disease do you get from a faulty {t}?",
    "What (diseases|conditions|disorders|syndrome) (do|can) {t} (mutations|variants) (cause|lead to)?",
    "What (diseases|conditions) come from a (faulty|broken) {t}?",
    "(Mutations|Pathogenic variants|Biallelic variants|Defects) in {t} (cause|result in|lead to) (which|what) (diseases|disorder|condition|syndrome)?",
    "{t} (mutation|variant|) causes (what|which disease|what condition)?",
    "What (disease|condition|disorder) does (a mutation in|loss of|a deletion of|a pathogenic variant in|) {t} cause?",
    "(Which|What) (disorder|disease|syndrome) results from (mutations in|loss of|a defect in) {t}?",
    "What (happens|do you get) (if|when) {t} is (mutated|lost|deleted|knocked out)?",
    "(Pathogenic|Likely pathogenic|De novo|Homozygous|Truncating|Biallelic) {t} variant(,| -|:|.) (what|which) (disease|condition|syndrome) (is that|does it cause|does that give)?",
    "{t} (loss of function|deficiency|mutations) (gives|causes|leads to) (what|which syndrome)?"]
  ask_tails: ["(What|Which) gene is (behind|responsible for|mutated in|affected in|defective in|faulty in) {h}?",
    "(What is|What's) the (genetic|molecular|underlying genetic|) (basis|cause|defect) (of|in) {h}?",
    "(Mutations|Variants|Pathogenic variants|A mutation|Changes) in (which|what) (gene|genes) (lead to|result in|can cause|cause|causes) {h}?",
    "{h} (causative gene|causal gene|cause|gene defect|mutated gene|caused by which gene)(?|)",
    "What (causes|is the cause of) {h}?", "(what|which) gene (causes|gives you) {h}",
    "{h}(:| -|,|) (which|what) gene(| is it| is mutated| causes it)?",
    "(What's|What is|Name) the (causative|causal|responsible|faulty|mutated) gene (for|in|of) {h}?",
    "(Which|What) (enzyme|protein) is (deficient|missing|defective|lacking|absent) in {h}?",
    "(My son|My baby|My niece|Our child) (has|was diagnosed with|was born with) {h}. (What|Which) gene (causes it|is responsible|is faulty)?",
    "(What|Which) (mutation|gene mutation|genetic defect|gene change) (causes|underlies|is behind) {h}?",
    "{h} is (caused by|due to|down to) (mutations in|variants in|a defect in|) (what|which gene|what gene)?",
    "(what's|What is|What gets) (mutated|broken|knocked out|deleted|expanded|faulty) in {h}?",
    "(Where|In which gene) is the (mutation|defect|expansion|repeat|deletion) (in|for|that causes) {h}?",
    "(gene|genes|genetic defect|mutation) (behind|responsible for|causing|mutated in|underlying) {h}(?|)",
    "(cause|genetic cause|molecular cause|etiology|aetiology) of {h}(?|)",
    "Which (channel|receptor|transporter|collagen|enzyme) (gene|) is (defective|mutated|at fault) in {h}?"]
  ask_whether: ["(Can|Do) (mutations|variants|pathogenic variants) in {t} (cause|lead to) {h}?",
    "(Is|Isn't) {t} the gene (that causes|responsible for|mutated in|behind) {h}?", "{t} (causes|cause of|causal for) {h}?",
    "(Does|Can|Could) a {t} (mutation|variant|deletion) (cause|give you|result in) {h}?",
    "Is {h} (caused by|due to) (a|) {t} (mutation|defect|variant)?",
    "{h} is (caused by|due to|down to) {t}(, right|, isn't it|)?",
    "Is {t} (really|actually|) (causal|causative) (for|in) {h}?"]

risk_gene:
  head: disease
  tail: gene
  verbs: ["has risk gene", "has susceptibility gene"]
  reverse_verbs: ["predisposes to", "risk factor for", "confers susceptibility to"]
  weight: 2.2
  read_as: ["disease_gene"]
  forward: ["have {t} as a (risk|susceptibility|predisposition) gene", "be more likely (with|in carriers of) {t} variants",
    "be predisposed to by {t}", "be made more likely by {t}"]
  backward: ["predispose to {h}", "(raise|increase|confer|elevate) (the|) risk (of|for) {h}",
    "be a (risk|susceptibility|predisposition) (gene|factor|locus) for {h}", "confer (risk of|susceptibility to) {h}",
    "make (you|people|carriers) (more prone|susceptible|more likely to be prone) to {h}", "put (you|carriers) at risk (of|for) {h}"]
  heads: ["(diseases|conditions) that {t} predisposes to", "disease risks (of|from|with) {t} (variants|mutations)"]
  tails: ["(risk|susceptibility|predisposition) genes (for|of|in) {h}", "{h} (risk|susceptibility) (genes|loci)",
    "genetic risk factors (of|for) {h}", "genes (predisposing|conferring susceptibility) to {h}"]
  ask_heads: ["What is {t} a (risk|susceptibility) gene for?", "What do {t} (variants|mutations) (predispose to|raise the risk of)?",
    "I carry a {t} (variant|mutation). What am I at (higher|increased|) risk (of|for)?"]
  ask_tails: ["(Risk loci|Susceptibility genes|Risk genes|Risk alleles) for {h}?", "{h} (susceptibility|predisposition|genetic risk)",
    "(Variants|Mutations) in which genes (raise the risk of|predispose to) {h}?", "Which genes make {h} more likely?"]
  ask_whether: ["Is {t} a {h} (risk|susceptibility) gene?", "Do {t} (variants|mutations) (raise|increase) (the|my|your) (risk|chance) of {h}?",
    "Are {t} carriers (at risk of|prone to|predisposed to) {h}?"]

modifier_gene:
  head: disease
  tail: gene
  verbs: ["modified by", "has modifier", "has modifier gene"]
  reverse_verbs: ["modifies", "modifier of"]
  weight: 1.8
  forward: ["be modified by {t}", "have {t} as a (modifier|modifier gene|genetic modifier)", "vary in severity with {t}"]
  backward: ["modify {h}", "be a (modifier|modifier gene|genetic modifier) (of|in|for) {h}",
    "(modify|influence|affect|alter|modulate) the (severity|course) of {h}", "act as a modifier (of|in) {h}",
    "make {h} (milder or worse|more or less severe)"]
  heads: ["(diseases|conditions) modified by {t}", "disorders with {t} as a modifier"]
  tails: ["(modifier genes|genetic modifiers|modifiers|modifying genes) (of|for|in) {h}", "{h} (modifiers|modifier genes)"]
  ask_heads: ["What does {t} modify?", "{t} is a modifier of (what|which disease)?"]
  ask_tails: ["(What|Which) genes (influence|affect|change) how severe {h} is?", "What (modifies|modulates) {h} severity?",
    "(Any|Known) (modifier genes|genetic modifiers) (for|in) {h}?"]
  ask_whether: ["Is {t} (just|only|) a {h} modifier?", "Do {t} variants (affect|change|modify) {h} severity?"]

inherited_as:
  head: disease
  tail: inheritance
  verbs: ["has inheritance", "inherited as", "has mode of inheritance"]
  reverse_verbs: ["inheritance of", "mode of inheritance of"]
  weight: 5
  forward: ["be {t}", "be inherited (as|in|by|through|via) {t}", "be inherited in (a|an) {t} (manner|pattern|fashion|way)",
    "(show|follow|have|display) {t} (inheritance|transmission|)", "follow (a|an) {t} pattern (of inheritance|)",
    "be (passed on|passed down|transmitted) (as|by|through) {t}", "be (a|an) {t} (disorder|condition|disease|trait)",
    "be (inherited|transmitted) as (a|an) {t} (trait|condition)"]
  backward: ["be the (inheritance|mode of inheritance|inheritance pattern) (of|in|for) {h}", "be (seen|reported) in {h}",
    "apply to {h}", "describe the (inheritance|transmission) of {h}"]
  heads: ["{t} (diseases|disorders|conditions)", "(diseases|disorders) (with|showing) {t} (inheritance|)"]
  tails: ["(inheritance patterns|modes of inheritance) (of|for|in) {h}", "{h} inheritance patterns"]
  head_tags: ["with {t} (inheritance|)"]
  tail_tags: ["(of|for|in) {h}"]
  ask_heads: ["(Which|What) (diseases|disorders|conditions) are {t}?", "(Examples of|List of) {t} (diseases|disorders)"]
  ask_tails: ["How is {h} (inherited|inherited|passed on|passed down|transmitted)(| in families| from parents to children| genetically)?",
    "(What is|What's|Tell me|Give me) the (inheritance|mode of inheritance|inheritance pattern|pattern of inheritance|mode of transmission|inheritance mode) (of|for|in) {h}?",
    "{h} (inheritance|inheritance pattern|mode of inheritance|MOI|heredity|transmission)(?||)",
    "(inheritance|inheritance pattern|mode of inheritance|MOI|heritability pattern) (of|for|in|) {h}(?||)",
    "Is {h} (dominant or recessive|recessive or dominant|autosomal or X-linked|AD or AR|dominantly or recessively inherited)?",
    "{h}(:|,| -|) (dominant or recessive|recessive or dominant|AD or AR|how is it inherited|how inherited)?",
    "Is {h} (hereditary|inherited|heritable|passed down|passed on in families)?", "Does {h} run in (families|the family)?",
    "How (do you|does someone|does a child|do people|would a baby) inherit {h}?",
    "(What|Which) (kind|type|pattern|mode) of inheritance does {h} (have|show|follow)?",
    "(What|Which) (inheritance pattern|pattern) does {h} follow?", "(In what|By what|In which) (way|manner|pattern|mode) is {h} inherited?",
    "(My father|My sister|My partner|The proband) has {h}. How is it (inherited|passed on|passed down)?",
    "How does {h} (get passed down|get inherited|run in families|pass from parent to child)?",
    "(What's|What is) the (inheritance|genetic transmission) (like|pattern|) (for|in|with) {h}?",
    "Can {h} be (passed on|inherited|handed down)(| to children| from a parent)?",
    "(recessive or dominant|dominant or recessive|AR or AD|AD, AR or XL)(:|,| for| in) {h}?",
    "Is {h} (dominant, recessive or X-linked|X-linked or autosomal|a dominant or a recessive condition|sex-linked or not)?",
    "Does it take one (faulty|) copy or two to (get|have) {h}?",
    "Do both parents (have|need) to be carriers (for|in) {h}?",
    "Which parent does {h} come from?",
    "How (is|does) {h} (inherited|segregate|transmit)(| again)",
    "(What|Which) inheritance (should I quote|do I tell the family|do I put in the letter|applies) for {h}?"]
  ask_whether: ["Is {h} {t}?", "{h}(:|,| -|) {t}?", "Is the (inheritance|inheritance pattern|mode of inheritance) of {h} {t}?",
    "Can {h} be (inherited as|) {t}?", "Is {h} inherited {t}?", "Is there (a|an) {t} form of {h}?",
    "{h} is {t}(, right|, isn't it|, correct|)?"]

disease_is_a:
  head: disease
  tail: disease
  verbs: ["is a", "subclass of", "is a kind of", "subtype of"]
  reverse_verbs: ["has subtype", "parent of", "has subclass"]
  weight: 4.5
  forward: ["be a (kind|type|form|sort) of {t}", "be a (subtype|subclass|variety|subcategory) of {t}", "(fall|come) under {t}",
    "be (classified|grouped|classed) (under|as|among) {t}", "count as (a|) {t}", "belong to the {t} (group|family|spectrum)"]
  backward: ["be (a|the) (parent|parent term|superclass) of {h}", "have {h} as a (subtype|form)",
    "be a (broader|more general|umbrella) (term|category) for {h}", "include {h} as a (subtype|special case)"]
  heads: ["(kinds|types|forms|subtypes) of {t}", "{t} (subtypes|types|forms|subclasses)",
    "(different|known|main|various) (types|forms|subtypes) of {t}"]
  tails: ["(parents|parent terms|superclasses) of {h}", "(broader|more general) (terms|categories) for {h}"]
  head_tags: ["(under|beneath) {t}"]
  ask_heads: ["What (kinds|types|forms|subtypes) of {t} (are there|exist|are known|are recognised)?", "What (falls|comes) under {t}?",
    "How is {t} (subdivided|subclassified)?", "(types|subtypes|forms) of {t}", "What (subtypes|types|forms) does {t} have?",
    "What are the (different|) (types|subtypes|forms) of {t}?"]
  ask_tails: ["What is {h} a (kind|type|subtype|form) of?", "(What|Which) (category|group|family) (of diseases|of disorders|) does {h} (fall under|belong to)?",
    "What (kind|type|sort) of (disease|disorder|condition) is {h}?"]
  ask_whether: ["Is {h} (a|an|an example of) {t}?", "Is {t} the umbrella term for {h}?", "Is {h} one of the {t}?"]
