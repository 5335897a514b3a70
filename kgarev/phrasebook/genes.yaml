# How people word relations that involve genes and proteins.
# Model-written. {h} is the head's name, {t} the tail's; (a|b) picks one, (a|) is optional.

expresses:
  head: anatomy
  tail: gene
  verbs: ["expresses", "has expressed gene", "shows expression of"]
  reverse_verbs: ["expressed in", "expressed by"]
  weight: 3.5
  read_as: []
  symmetric: false
  forward: ["express {t}", "express the (gene|protein) {t}", "show (expression of|detectable) {t}",
    "have {t} expression", "produce {t}", "transcribe {t}", "be a site of {t} expression",
    "contain {t} (mRNA|transcripts)", "be (known|reported) to express {t}", "make the protein {t}",
    "be positive for {t} expression", "exhibit expression of {t}", "show expression of {t}",
    "(transcribe|produce|make) {t}", "have (detectable|some|) {t} expression",
    "(transcribe|produce|synthesize|make|manufacture) {t}",
    "(exhibit|display|demonstrate|manifest) (expression|transcription|transcripts|mRNA) of {t}",
    "be (a site of expression of|a site of transcription of|positive for) {t}"]
  backward: ["be expressed in (the|) {h}", "be expressed by (the|) {h}",
    "be (active|transcribed|switched on) in (the|) {h}", "be (found|present|detected) in (the|) {h}",
    "show expression in (the|) {h}", "have (detectable|) expression in {h}",
    "be (made|produced) (in|by) the {h}", "get expressed in (the|) {h}", "be expressed within {h} tissue",
    "find expression in the {h}", "be (active|present|found|detected|transcribed) in (the|) {h}",
    "(show|have) expression in {h}",
    "be (transcribed|produced|synthesized|manufactured|made) (in|by|within) (the|) {h}",
    "be (active|detectable|detected|switched on|turned on|manifested) (in|within) the {h}",
    "(show|exhibit|display|have) (expression|transcripts|transcriptional activity) (in|within) the {h}"]
  heads: ["(tissues|organs|anatomical structures) (expressing|that express) {t}",
    "(expression sites|sites of expression) (of|for) {t}", "{t}-expressing tissues", "{t} expression sites",
    "(body parts|anatomies|tissues) where {t} is expressed", "tissues expressing {t}",
    "{t}-expressing (tissues|organs)", "sites of {t} expression"]
  tails: ["genes expressed (in|by) (the|) {h}", "{h}-expressed genes",
    "(genes|proteins) (active|found|present) in the {h}", "expressed genes (of|in) {h}",
    "transcripts detected in (the|) {h}", "genes (of|in) the {h} transcriptome"]
  tail_tags: ["with expression in (the|) {h}"]
  ask_heads: ["Where (in the body|) is {t} expressed?",
    "In which (tissues|organs|anatomy) is {t} (expressed|active|found)?",
    "What is the (tissue distribution|expression pattern) of {t}?",
    "{t} (tissue expression|expression by tissue)", "What parts of the body (make|express) {t}?",
    "By which tissues is {t} expressed?", "{t} tissue expression",
    "{t} (tissue distribution|expression pattern|expression sites)?"]
  ask_tails: ["What is expressed in (the|) {h}?", "What (genes|) does the {h} express?",
    "{h} gene expression", "Which genes are (on|switched on) in the {h}?",
    "What is in the {h} transcriptome?", "The {h} expresses which genes?",
    "{h} (transcriptome|expressed gene list)?"]
  ask_whether: ["Is there (any|) {t} expression in (the|) {h}?", "{t} expressed in {h}?",
    "Do {h} cells express {t}?", "Would I (detect|find) {t} mRNA in (the|) {h}?",
    "Has expression of {t} been (seen|recorded) in (the|) {h}?",
    "Does expression of {t} take place in the {h}?", "Is there {t} expression in (the|) {h}?",
    "Any {t} (mRNA|transcript|RNA-seq signal) in {h}?"]

anatomy_upregulates:
  head: anatomy
  tail: gene
  verbs: ["upregulates", "overexpresses", "up-regulates"]
  reverse_verbs: ["upregulated in", "upregulated by", "overexpressed in"]
  weight: 3
  read_as: []
  symmetric: false
  forward: ["upregulate {t}", "up-regulate (the gene|) {t}", "overexpress {t}",
    "show (increased|elevated|high) expression of {t}", "express {t} at (high|elevated) levels",
    "have {t} upregulated", "increase the expression of {t}", "(overexpress|over-express|up-regulate) {t}",
    "(show|have) (high|elevated|increased) expression of {t}", "be enriched for {t}",
    "(heighten|augment|amplify|enhance|boost|elevate|intensify|potentiate|escalate) (expression|transcription) of {t}",
    "(ramp up|turn up|dial up|push up|scale up) (the expression of|the transcription of|) {t}",
    "(show|exhibit|display|feature) (a rise|an increase|a surge|an elevation|an upswing) in {t} expression"]
  backward: ["be upregulated (in|by) (the|) {h}", "be (overexpressed|up-regulated|enriched) in (the|) {h}",
    "be highly expressed in (the|) {h}", "have (higher|increased|elevated) expression in (the|) {h}",
    "be upregulated by {h}", "be (overexpressed|over-expressed|enriched|highly expressed) in (the|) {h}",
    "(show|have) (higher|raised) expression in {h}",
    "be (induced|ramped up|dialed up|positively regulated|upwardly regulated) (in|by) (the|) {h}",
    "(show|exhibit|display) (heightened|augmented|amplified|enhanced|boosted|intensified) expression in {h}",
    "be (more|) (abundantly|strongly|intensely|highly) (expressed|transcribed) (in|within) (the|) {h}"]
  heads: ["(tissues|organs|anatomies) (upregulating|overexpressing) {t}",
    "tissues with (high|elevated) {t} expression", "(body parts|tissues) where {t} is upregulated"]
  tails: ["genes (upregulated|overexpressed|enriched) in (the|) {h}", "{h}-(enriched|upregulated) genes",
    "upregulated genes (in|of) {h}", "{h}-enriched genes", "upregulated genes (in|of) the {h}"]
  head_tags: ["with (higher|raised|heightened) {t} expression"]
  tail_tags: ["with (higher|raised|heightened) expression in {h}"]
  ask_heads: ["Where (in the body|) is {t} (upregulated|overexpressed|highly expressed)?",
    "In which (tissues|organs) is {t} (upregulated|elevated)?", "{t} upregulated tissues",
    "Where is {t} (upregulated|overexpressed)?", "{t} (mRNA|transcript|expression) up in which tissues?"]
  ask_tails: ["What is (upregulated|overexpressed) in (the|) {h}?", "What does the {h} upregulate?",
    "Which genes are (unusually high|turned up) in the {h}?",
    "(Up DEGs|Up-genes|Genes with positive logFC) in {h}?"]
  ask_whether: ["Is {t} expression (elevated|higher|increased) in (the|) {h}?",
    "Is there upregulation of {t} in (the|) {h}?", "{t} upregulated in {h}?",
    "{t} (mRNA up|up on RNA-seq|positive fold change) in {h}?"]

anatomy_downregulates:
  head: anatomy
  tail: gene
  verbs: ["downregulates", "underexpresses", "down-regulates"]
  reverse_verbs: ["downregulated in", "downregulated by", "underexpressed in"]
  weight: 3
  read_as: []
  symmetric: false
  forward: ["downregulate {t}", "down-regulate (the gene|) {t}", "underexpress {t}",
    "show (decreased|reduced|low) expression of {t}", "express {t} at (low|reduced) levels",
    "have {t} downregulated", "suppress the expression of {t}",
    "(underexpress|under-express|down-regulate) {t}", "(show|have) (low|reduced|decreased) expression of {t}",
    "be depleted of {t}",
    "(diminish|dampen|attenuate|curtail|suppress|repress|lessen|depress|weaken) (expression|transcription) of {t}",
    "(tone down|turn down|dial down|push down|scale back) (the expression of|the transcription of|) {t}",
    "(show|exhibit|display|feature) (a fall|a decrease|a drop|a decline|a reduction) in {t} expression"]
  backward: ["be downregulated (in|by) (the|) {h}",
    "be (underexpressed|down-regulated|depleted|repressed) in (the|) {h}",
    "be (weakly|lowly) expressed in (the|) {h}", "have (lower|decreased|reduced) expression in (the|) {h}",
    "be downregulated by {h}", "be (underexpressed|under-expressed|repressed|weakly expressed) in (the|) {h}",
    "(show|have) (lower|reduced) expression in {h}",
    "be (repressed|toned down|dialed down|negatively regulated|downwardly regulated) (in|by) (the|) {h}",
    "(show|exhibit|display) (diminished|dampened|attenuated|curtailed|suppressed|weakened) expression in {h}",
    "be (more|) (weakly|faintly|poorly|sparsely) (expressed|transcribed) (in|within) (the|) {h}"]
  heads: ["(tissues|organs|anatomies) (downregulating|underexpressing) {t}",
    "tissues with (low|reduced) {t} expression", "(body parts|tissues) where {t} is downregulated"]
  tails: ["genes (downregulated|underexpressed|repressed) in (the|) {h}",
    "{h}-(depleted|downregulated) genes", "downregulated genes (in|of) {h}",
    "downregulated genes (in|of) the {h}"]
  head_tags: ["with (lower|reduced|diminished) {t} expression"]
  tail_tags: ["with (lower|reduced|diminished) expression in {h}"]
  ask_heads: ["Where (in the body|) is {t} (downregulated|underexpressed|repressed)?",
    "In which (tissues|organs) is {t} (downregulated|reduced)?", "{t} downregulated tissues",
    "Where is {t} (downregulated|underexpressed)?", "{t} (mRNA|transcript|expression) down in which tissues?"]
  ask_tails: ["What is (downregulated|underexpressed) in (the|) {h}?", "What does the {h} downregulate?",
    "Which genes are (unusually low|turned down) in the {h}?",
    "(Down DEGs|Down-genes|Genes with negative logFC) in {h}?"]
  ask_whether: ["Is {t} expression (reduced|lower|decreased) in (the|) {h}?",
    "Is there downregulation of {t} in (the|) {h}?", "{t} downregulated in {h}?",
    "{t} (mRNA down|down on RNA-seq|negative fold change) in {h}?"]

gene_interacts:
  head: gene
  tail: gene
  verbs: ["interacts", "interacts with", "physically interacts with", "binds"]
  reverse_verbs: []
  weight: 5
  read_as: []
  symmetric: true
  forward: ["interact with {t}", "interact with the (protein|gene) {t}",
    "interact (physically|directly) with {t}", "bind (to|) {t}",
    "be an (interactor|interaction partner) of {t}",
    "have (an|a physical|a protein-protein) interaction with {t}", "partner with {t}",
    "be (known|reported|shown) to interact with {t}", "be a binding partner of {t}",
    "associate physically with {t}", "can (interact with|bind) {t}", "engage in an interaction with {t}",
    "encode a protein that interacts with {t}", "(bind|bind to|partner with) {t}",
    "be (an interaction partner|a binding partner|an interactor) of {t}", "form a complex with {t}",
    "(partner|pair up|complex|dimerize|team up|physically associate|engage) with {t}",
    "(form|make|establish|enter into) (a physical interaction|physical contact|an interaction) with {t}",
    "be (an interactor|an interactant|a PPI partner|a physical partner) of {t}"]
  backward: ["interact with {h}", "be interacted with by {h}", "be bound by {h}",
    "have {h} as an (interactor|interaction partner)", "show an interaction with {h}",
    "make physical contact with {h}", "be in the interactome of {h}", "have a PPI with {h}",
    "enter into interaction with {h}", "be an interactor of {h}", "(show|have) interactions with {h}",
    "(co-precipitate|co-immunoprecipitate|co-purify|interface|come into contact) with {h}",
    "be (contacted|bound|pulled down|physically engaged) by {h}"]
  heads: ["(interactors|interaction partners|binding partners) of {t}",
    "{t} (interactors|interaction partners|PPIs)", "(proteins|genes) (interacting|that interact) with {t}",
    "{t}-(interacting|binding) proteins", "protein-protein interactions (of|for|involving) {t}",
    "(interaction partners|interactors|binding partners) of {t}", "{t} (interactors|partners|interactions)"]
  tails: ["(proteins|genes) that {h} interacts with", "(physical|protein|known) partners of {h}",
    "{h}'s (interactors|binding partners)", "{h} protein interactions",
    "interacting (genes|proteins) (of|for) {h}",
    "(protein interactions|PPI partners|interacting genes) (of|for) {h}"]
  head_tags: ["in (physical contact|interaction) with {t}"]
  ask_heads: ["What interacts with {t}?", "What is (in|) the interactome of {t}?",
    "{t} (PPI|interactome|interaction network)", "Which proteins would (come down|co-purify) with {t}?",
    "Who are {t}'s interaction partners?", "What proteins (stick|bind) to {t}?", "{t} interactome",
    "(PPIs|Interactome|Co-IP partners|Y2H hits) (of|for) {t}?"]
  ask_tails: ["What does {h} interact with?", "With which (genes|proteins) does {h} interact?",
    "{h} interacts with (what|which proteins)?", "What proteins does {h} (bind|partner with)?",
    "I'm studying {h}. What does it interact with?", "What protein interactions does {h} have?"]
  ask_whether: ["Do {h} and {t} (physically|) interact?",
    "Is there (an|a physical|a protein-protein) interaction between {h} and {t}?",
    "Are {h} and {t} (interaction|binding) partners?", "{h} {t} (interaction|PPI)?",
    "Do {h} and {t} (bind|interact with) (each other|one another)?",
    "Has an interaction of {h} with {t} been (reported|recorded)?",
    "Do {h} and {t} (interact|bind each other|interact physically)?",
    "Is there an interaction between {h} and {t}?", "(Any|Known) PPI between {h} and {t}?"]

covaries:
  head: gene
  tail: gene
  verbs: ["covaries", "covaries with", "correlated with"]
  reverse_verbs: []
  weight: 2
  read_as: []
  symmetric: true
  forward: ["covary with {t}", "co-vary with {t}", "be correlated with {t}", "coevolve with {t}",
    "show (evolutionary rate|) covariation with {t}", "vary (together|in step) with {t}",
    "have a covariance with {t}", "(co-vary|co-evolve|correlate) with {t}",
    "show (evolutionary|) covariation with {t}",
    "(fluctuate|vary|change|move|shift) (together|in tandem|in step|in concert|jointly|in parallel) with {t}",
    "(show|exhibit|display|demonstrate) (covariation|covariance|correlation|co-variation) with {t}",
    "(co-evolve|coevolve|correlate|co-fluctuate|track) with {t}"]
  backward: ["covary with {h}", "be covaried (with|) by {h}", "correlate with {h}", "co-evolve with {h}",
    "be (covariant|in covariation) with {h}", "be (correlated|covariant) with {h}",
    "be (covariant|co-varying|in covariation|evolutionarily correlated|in lockstep) with {h}",
    "be (a covariate|a correlate|a covarying partner) of {h}"]
  heads: ["genes (covarying|that covary|correlated) with {t}", "{t} covarying genes",
    "covariation partners of {t}", "genes covarying with {t}"]
  tails: ["genes that {h} covaries with", "genes coevolving with {h}", "{h}-correlated genes"]
  head_tags: ["in covariation with {t}"]
  ask_heads: ["What covaries with {t}?", "{t} (covariation|covariance)",
    "Which genes evolve at rates that track {t}?", "(Covariates|ERC partners|Correlates) of {t}?"]
  ask_tails: ["What does {h} covary with?", "With which genes does {h} (covary|correlate|vary jointly)?",
    "{h} covaries with which genes?"]
  ask_whether: ["Do {h} and {t} (covary|co-vary|coevolve|vary together)?",
    "Is there (covariation|a correlation) between {h} and {t}?", "Are {h} and {t} (correlated|covarying)?",
    "Do {h} and {t} covary?", "(Any|Significant) (covariation|covariance|ERC) between {h} and {t}?"]

regulates:
  head: gene
  tail: gene
  verbs: ["regulates", "controls", "regulator of"]
  reverse_verbs: ["regulated by", "controlled by"]
  weight: 4
  read_as: []
  symmetric: false
  forward: ["regulate {t}", "regulate (the gene|the expression of) {t}", "control (the expression of|) {t}",
    "be (a|an upstream) regulator of {t}", "act upstream of {t}", "modulate {t} (expression|)",
    "influence the (expression|transcription) of {t}", "have a regulatory effect on {t}",
    "be (known|reported) to regulate {t}", "govern {t}", "exert (control|regulation) over {t}",
    "have {t} as a (downstream|regulatory) target", "affect {t} expression",
    "(control|govern|modulate) (the expression of|) {t}", "be a regulator of {t}",
    "(act|be|lie) upstream of {t}",
    "(govern|modulate|direct|orchestrate|tune|adjust|dictate|steer) (the expression of|the transcription of|) {t}",
    "(exert|exercise|have|wield) (control|regulatory control|regulatory influence) over {t}",
    "(act|serve|function) as (a regulator|a modulator|a controller|an upstream regulator) of {t}"]
  backward: ["be regulated by {h}", "be regulated by the gene {h}",
    "be (controlled|modulated|governed) by {h}", "be (downstream|a downstream target) of {h}",
    "be under the (control|regulation) of {h}", "be a (regulatory target|target gene) of {h}",
    "have {h} as (a|an upstream) regulator", "respond to {h} (knockdown|overexpression)",
    "depend on {h} for expression", "be subject to regulation by {h}",
    "be (controlled|governed|modulated) by {h}", "be a (regulatory|downstream) target of {h}",
    "(be|lie) downstream of {h}", "be under the control of {h}",
    "be (governed|modulated|directed|orchestrated|tuned|adjusted|dictated|steered) by {h}",
    "be (subject to regulation by|under the governance of|under the sway of|a regulatory target of) {h}"]
  heads: ["(upstream|) regulators of {t}", "{t} regulators",
    "genes (regulating|that regulate|controlling) {t}", "genes upstream of {t}", "{t}-regulating genes"]
  tails: ["genes (regulated|controlled) by {h}", "(downstream|regulatory) targets of {h}",
    "{h}-regulated genes", "genes downstream of {h}", "{h} target genes", "genes that {h} regulates"]
  head_tags: ["upstream of {t}"]
  tail_tags: ["(downstream of|under the control of) {h}"]
  ask_heads: ["What (regulates|controls) {t}?", "{t} is regulated by (what|which genes)?",
    "By which genes is {t} (regulated|controlled)?", "What (is|lies|acts) upstream of {t}?",
    "What is {t} (regulated|controlled) by?", "Knocking down which genes changes {t} expression?",
    "What controls {t} expression?", "(Upstream regulators|Upstream modulators|Regulatory inputs) of {t}?"]
  ask_tails: ["What does {h} (regulate|control)?", "{h} regulates (what|which genes)?",
    "What (is|lies) downstream of {h}?", "What is (regulated|controlled) by {h}?",
    "If I knock down {h}, which genes change?", "Of which genes is {h} a regulator?",
    "What does {h} regulate?", "{h} (regulon|downstream genes|regulatory targets)?"]
  ask_whether: ["{h} regulates {t}?", "Is {t} expression (controlled|regulated) by {h}?",
    "Is there regulation of {t} by {h}?", "Does (knocking down|perturbing) {h} change {t} expression?",
    "Is {h} upstream of {t}?", "Is {t} one of the genes that {h} (regulates|controls)?",
    "{t} in the {h} regulon?"]

gene_pathway:
  head: gene
  tail: pathway
  verbs: ["participates", "associated with", "participates in", "involved in"]
  reverse_verbs: ["has participant", "involves", "associated with"]
  weight: 4
  read_as: []
  symmetric: false
  forward: ["participate in (the pathway|) {t}", "participate in {t}", "be involved in (the pathway|) {t}",
    "be (part|a member|a component) of (the pathway|) {t}", "take part in {t}", "be in the {t} pathway",
    "belong to (the pathway|) {t}", "be associated with (the pathway|) {t}", "play a (role|part) in {t}",
    "function in {t}", "be (annotated|mapped|linked) to {t}", "act in the {t} pathway", "contribute to {t}",
    "be a participant (in|of) {t}", "participate in (the|) {t}",
    "(take part|function|act|play a role) in {t}", "be (involved|active) in {t}",
    "be (part|a member|a component) of (the|) {t}", "belong to {t}",
    "be (in|associated with|annotated to) {t}",
    "(partake|engage|figure|feature|operate|intervene|have a hand) in (the pathway|) {t}",
    "be (a constituent|an element|an actor|a player|a node|a participant) (of|in) (the pathway|) {t}",
    "be (embedded in|integrated into|assigned to|mapped to|affiliated with|encompassed by) {t}"]
  backward: ["involve {h}", "include {h}", "contain (the gene|the protein|) {h}", "be participated in by {h}",
    "have {h} as a (member|participant|component)", "be (associated with|linked to) {h}", "feature {h}",
    "use {h}", "be a pathway (of|for|involving) {h}", "have the participation of {h}",
    "(involve|include|contain) {h}", "have {h} as a (member|participant)", "(use|depend on|feature) {h}",
    "(comprise|encompass|incorporate|employ|utilize|enlist|recruit|feature) {h}",
    "count {h} among the (members|constituents|participants|players)"]
  heads: ["(genes|proteins) (in|involved in|participating in) {t}",
    "(members|components|participants) of (the pathway|) {t}", "{t} (pathway|) (genes|proteins)",
    "(genes|proteins) of the {t} pathway", "(proteins|genes) (associated with|annotated to) {t}",
    "(genes|proteins) (in|of) (the|) {t}", "(members|participants|components) of {t}", "{t} genes"]
  tails: ["pathways (of|for|involving|containing) {h}", "{h} pathways",
    "pathways (that|) {h} (participates in|is part of|belongs to)",
    "(signaling|biological) pathways (associated with|linked to) {h}",
    "pathway (annotations|memberships) (of|for) {h}", "pathways (of|for|involving|containing|with) {h}"]
  head_tags: ["(in|of|from) (the pathway|) {t}", "(in|from) the {t} pathway"]
  tail_tags: ["(of|with) {h}"]
  ask_heads: ["Which (genes|proteins) make up {t}?", "What is in the {t} pathway?", "{t} gene (set|list)",
    "Who are the players in {t}?", "What (participates|takes part) in {t}?", "I need the gene set for {t}",
    "Which genes make up {t}?", "(Reactome|WikiPathways|Pathway) members of {t}?"]
  ask_tails: ["In which pathways does {h} (participate|act|take part|appear)?",
    "What (pathway|pathways) is {h} (in|part of|involved in)?", "{h} pathway",
    "To which pathways does {h} (belong|map)?", "With which pathways is {h} associated?",
    "I got {h} as a hit. What pathways is it in?",
    "(In|To) (which|what) pathways does {h} (belong|contribute|appear)?",
    "Pathway (hits|membership|mapping) for {h}?"]
  ask_whether: ["Is {h} a {t} pathway (gene|member)?", "{h} in {t} pathway?",
    "Does {h} have a (role|place) in {t}?", "Is {t} (one of|among) the pathways of {h}?",
    "Would I find {h} in the {t} gene set?", "Is there participation of {h} in {t}?",
    "{h} (maps to|annotated to|on the gene list for) {t}?"]

gene_process:
  head: gene
  tail: process
  verbs: ["participates", "participates in", "involved in"]
  reverse_verbs: ["has participant", "involves"]
  weight: 3
  read_as: []
  symmetric: false
  forward: ["participate in {t}", "participate in the (biological|) process (of|) {t}", "be involved in {t}",
    "take part in {t}", "play a (role|part) in {t}", "contribute to {t}", "function in {t}",
    "be annotated (to|with) (the process|) {t}", "be (associated with|linked to|implicated in) {t}",
    "have a role in {t}", "help (with|carry out) {t}", "be engaged in {t}", "mediate {t}",
    "be (involved|implicated) in {t}", "(take part|play a role|function) in {t}",
    "be (annotated to|associated with) {t}",
    "(partake|engage|figure|feature|operate|intervene|assist|have a hand) in (the process of|) {t}",
    "(facilitate|support|drive|underpin|subserve|enable|execute) (the process of|) {t}",
    "be (instrumental in|active in|concerned with|a contributor to|an actor in|needed for) {t}"]
  backward: ["involve {h}", "be participated in by {h}", "have {h} as a participant", "rely on {h}",
    "be (mediated|carried out) by {h}", "be a (biological|) process (of|involving) {h}",
    "be (associated with|annotated to) {h}", "make use of {h}", "include the gene {h}",
    "(involve|require|depend on) {h}", "be (associated with|annotated to|linked to) {h}",
    "(employ|utilize|enlist|recruit|engage|draw on|call upon) {h}",
    "be (facilitated|supported|driven|underpinned|executed|accomplished) by {h}"]
  heads: ["(genes|proteins) (involved in|participating in) {t}", "{t} genes",
    "genes (for|annotated to|associated with) {t}", "participants in {t}", "{t}-related genes",
    "genes with a role in {t}", "genes (for|in|involved in) {t}"]
  tails: ["biological processes (of|for|involving) {h}", "{h} biological processes",
    "processes (that|) {h} (participates in|is involved in|takes part in)",
    "GO (process|biological process|BP) (terms|annotations) for {h}", "biological roles of {h}"]
  tail_tags: ["of {h}"]
  head_tags: ["with a (role|part|hand) in {t}"]
  ask_heads: ["Which genes (drive|carry out|are behind) {t}?", "What genes have to do with {t}?",
    "{t} gene list", "What (participates|takes part) in {t}?",
    "I'm interested in {t}. Which genes are involved?", "(GO BP|GO:BP) gene set for {t}?"]
  ask_tails: ["In which (biological|) processes does {h} (participate|take part)?",
    "What (biological|cellular) processes is {h} (involved in|part of)?", "{h} (biological process|GO BP)",
    "What is the biological role of {h}?", "What processes does {h} (help with|contribute to)?",
    "(BP terms|GO:BP annotations) for {h}?"]
  ask_whether: ["Does {h} have (anything|something) to do with {t}?", "{h} involved in {t}?",
    "Is there a role for {h} in {t}?", "Is {t} (one of|among) the processes {h} takes part in?",
    "Is there participation of {h} in {t}?", "{h} (annotated to|tagged with) (BP|the GO term) {t}?"]

gene_function:
  head: gene
  tail: function
  verbs: ["participates", "has function", "enables", "participates in"]
  reverse_verbs: ["function of", "enabled by", "has participant"]
  weight: 3
  read_as: []
  symmetric: false
  forward: ["participate in (the molecular function|) {t}", "have (the function|the molecular function|) {t}",
    "enable {t}", "exhibit {t}", "be annotated with (the function|) {t}", "perform {t}",
    "be (capable of|involved in) {t}", "possess {t}", "participate in {t}",
    "(have|show|exhibit|possess|perform|carry out|enable) {t}", "have the (molecular|) function {t}",
    "be (annotated with|associated with|involved in) {t}",
    "(exert|execute|fulfil|display|demonstrate|confer|provide|exercise) (the function|the activity|) {t}",
    "be (endowed with|equipped with|credited with|competent for|characterized by) {t}",
    "(partake|engage|take part) in (the function|the activity|) {t}"]
  backward: ["be a (molecular|) function of {h}", "be (enabled|performed|exhibited|carried out) by {h}",
    "be participated in by {h}", "be an activity of {h}", "involve {h}",
    "be (performed|carried out|enabled|exhibited) by {h}", "be (associated with|annotated to) {h}",
    "be (exerted|executed|fulfilled|displayed|possessed|conferred|provided) by {h}",
    "be (ascribed|attributed|assigned|credited) to {h}"]
  heads: ["(genes|proteins) with (the function|) {t}", "genes (enabling|participating in|annotated with) {t}",
    "{t} (genes|proteins)", "(genes|proteins) with {t}"]
  tails: ["(molecular|biochemical) (functions|activities) of {h}", "{h} molecular functions",
    "GO (function|MF) terms for {h}", "functions of {h}", "molecular (functions|activities) of {h}",
    "{h} functions"]
  head_tags: ["with (the function|) {t}"]
  tail_tags: ["of {h}"]
  ask_heads: ["Which (proteins|gene products) (show|carry out) {t}?", "{t} is a function of which genes?",
    "What has {t}?", "(GO MF|GO:MF) gene set for {t}?"]
  ask_tails: ["What does {h} do (at the molecular level|biochemically)?",
    "What is the (molecular|) function of {h}?", "In which molecular functions does {h} participate?",
    "What activity does {h} have?", "What does {h} do at the molecular level?",
    "(MF terms|GO:MF annotations) for {h}?"]
  ask_whether: ["Is {t} (one of|among) the functions of {h}?", "Does the {h} protein (have|show) {t}?",
    "{h} has {t}?", "{h} (annotated with|tagged with) (MF|the GO term) {t}?"]

gene_component:
  head: gene
  tail: component
  verbs: ["participates", "located in", "localizes to", "participates in"]
  reverse_verbs: ["contains", "location of", "has participant"]
  weight: 3
  read_as: []
  symmetric: false
  forward: ["participate in (the cellular component|) {t}", "be (located|found|present) in (the|) {t}",
    "localize to (the|) {t}", "be (part|a component|a constituent) of (the|) {t}", "reside in the {t}",
    "be annotated to (the component|) {t}", "be associated with (the|) {t}", "sit in the {t}",
    "participate in {t}", "be (located|found|present|active) in (the|) {t}",
    "(localize to|reside in|sit in) the {t}", "be (part of|associated with|annotated to) (the|) {t}",
    "be (situated|positioned|housed|sited|stationed|localised|contained|embedded) (in|within|at) (the|) {t}",
    "(inhabit|occupy|populate|dwell in|accumulate in|concentrate in|traffic to) the {t}",
    "be (targeted|sorted|recruited|trafficked|delivered) to the {t}"]
  backward: ["contain {h}", "be (a|the) (subcellular|cellular|) location of {h}", "be participated in by {h}",
    "house {h}", "include {h}", "be where {h} (localizes|is found)", "(contain|house|include|involve) {h}",
    "be a (subcellular|) location of {h}", "be (associated with|annotated to) {h}",
    "(harbor|harbour|host|hold|accommodate|comprise|enclose|incorporate) {h}",
    "be (inhabited|occupied|populated) by {h}"]
  heads: ["(proteins|genes|gene products) (in|located in|localized to) the {t}", "{t} (proteins|genes)",
    "genes (participating in|annotated to) {t}", "(genes|proteins) (of|in) the {t}", "{t} proteins"]
  tails: ["cellular components (of|for|containing) {h}", "(subcellular|cellular) locations of {h}",
    "{h} cellular components", "GO (component|CC) terms for {h}",
    "(cellular components|subcellular locations) (of|for) {h}"]
  head_tags: ["in (the|) {t}", "(within|inside|at) the {t}"]
  ask_heads: ["Which proteins (make up|end up in) the {t}?", "What (localizes to|is found in) the {t}?",
    "{t} proteome", "(GO CC|GO:CC) gene set for {t}?"]
  ask_tails: ["Where in the cell is {h} (found|located|)?",
    "What is the subcellular (location|localization) of {h}?",
    "In which cellular components does {h} participate?", "{h} subcellular localization",
    "(CC terms|GO:CC annotations|Subcellular loc) for {h}?"]
  ask_whether: ["Is {h} a {t} protein?", "Would I (find|see) {h} in the {t}?", "{h} located in {t}?",
    "Does {h} (stain in|fractionate with) the {t}?"]

member_of_complex:
  head: gene
  tail: complex
  verbs: ["member of", "subunit of", "part of"]
  reverse_verbs: ["has member", "has subunit", "contains"]
  weight: 2
  read_as: []
  symmetric: false
  forward: ["be a member of (the complex|) {t}", "be a (subunit|component|constituent) of {t}",
    "be part of (the complex|) {t}", "belong to (the complex|) {t}", "be (found|included) in {t}",
    "assemble into {t}", "help (form|make up) {t}", "be a (member|subunit|part) of {t}", "belong to {t}"]
  backward: ["contain {h}", "include {h}", "have {h} as a (member|subunit|component)",
    "be (built|formed) with {h}", "incorporate {h}", "(contain|include) {h}"]
  heads: ["(members|subunits|components) of (the complex|) {t}", "{t} (subunits|members)",
    "proteins (in|making up|that form) {t}", "(members|subunits) of {t}"]
  tails: ["(protein|) complexes (containing|with|that include) {h}", "{h} complexes",
    "{h}-containing complexes", "complexes (with|containing) {h}"]
  head_tags: ["(in|of) {t}"]
  tail_tags: ["with {h}"]
  ask_heads: ["What is {t} (made|composed) of?", "Which proteins (make up|form) {t}?",
    "What is the (subunit|protein) composition of {t}?"]
  ask_tails: ["(What|Which) complexes is {h} (in|part of|a member of)?", "To which complex does {h} belong?",
    "Of which complexes is {h} a (member|subunit)?"]
  ask_whether: ["Is {h} one of the (subunits|members) of {t}?", "Is {h} in the complex {t}?",
    "{h} (member|subunit) of {t}?"]

complex_in_pathway:
  head: complex
  tail: pathway
  verbs: ["part of", "participates in", "in pathway"]
  reverse_verbs: ["has part", "includes", "involves"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["be part of (the pathway|) {t}", "participate in {t}", "be (involved|found) in {t}",
    "take part in {t}", "be in the {t} pathway", "act in {t}", "play a role in {t}", "be part of {t}",
    "(act|take part) in {t}"]
  backward: ["include (the complex|) {h}", "involve {h}", "contain {h}", "have {h} as a (part|participant)",
    "use the complex {h}", "(include|contain) {h}"]
  heads: ["(protein|) complexes (in|involved in|that are part of) {t}", "{t} complexes",
    "complexes participating in {t}"]
  tails: ["pathways (involving|containing|of) {h}", "{h} pathways", "pathways that {h} is part of"]
  ask_heads: ["What complexes are (at work|used) in {t}?", "Which complexes (appear|operate) in {t}?",
    "complexes in pathway {t}"]
  ask_tails: ["(What|Which) pathway is {h} (in|part of)?", "In which pathways does {h} (act|take part)?",
    "Of which pathways is {h} a part?"]
  ask_whether: ["Does {h} have a (role|part) in {t}?", "Is {h} one of the complexes in {t}?",
    "{h} part of {t}?"]

complex_top_pathway:
  head: complex
  tail: pathway
  verbs: ["falls under", "has top-level pathway", "classified under"]
  reverse_verbs: ["top-level pathway of", "covers"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["fall under (the top-level pathway|) {t}", "have {t} as a top-level pathway",
    "be (classified|grouped|filed) under {t}", "come under {t}",
    "belong to the (top-level pathway|broad category) {t}", "sit under {t}", "fall under {t}",
    "have the top-level pathway {t}"]
  backward: ["be (the|a) top-level pathway (of|for) {h}",
    "be the (overarching|umbrella|highest-level) pathway (of|for) {h}", "cover {h} at the top level",
    "be the broad category of {h}", "be the top-level pathway of {h}"]
  heads: ["complexes (under|falling under) {t}", "complexes (with|in) the top-level pathway {t}",
    "complexes (grouped|classified) under {t}"]
  tails: ["(top-level|top level|highest-level) pathways (of|for) {h}",
    "broad pathway categories (of|for) {h}", "{h} top-level pathways"]
  ask_heads: ["What (falls|comes) under {t}?", "For which complexes is {t} the top-level pathway?",
    "top-level pathway {t} complexes"]
  ask_tails: ["What does {h} fall under?", "Under which (top-level|broad|) pathway does {h} (fall|come)?",
    "What is the top-level pathway (of|for) {h}?"]
  ask_whether: ["Is {t} {h}'s top-level pathway?", "Is {h} under {t} at the top level?",
    "{h} falls under {t}?"]

gene_genetic_disorder:
  head: gene
  tail: genetic_disorder
  verbs: ["associated with", "linked to", "mutated in"]
  reverse_verbs: ["associated with", "caused by mutation in"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["be associated with (the genetic disorder|) {t}",
    "be (linked|related|tied) to (the inherited disorder|) {t}", "be (mutated|defective) in {t}",
    "cause {t} (when mutated|)", "underlie {t}", "be (implicated|involved) in {t}", "be responsible for {t}",
    "be (associated with|linked to|mutated in) {t}", "cause {t}"]
  backward: ["be associated with (the protein|the gene|) {h}", "be (linked|related) to {h}",
    "be caused by (mutations|defects|variants) in {h}", "result from (a faulty|mutated) {h}", "involve {h}",
    "be (associated with|caused by) {h}"]
  heads: ["(proteins|genes) (associated with|linked to|related to) (the genetic disorder|) {t}",
    "{t} (genes|proteins)", "(genes|proteins) (behind|mutated in) {t}"]
  tails: ["(genetic|inherited|hereditary|Mendelian) (disorders|conditions) (associated with|linked to|related to) {h}",
    "{h}-related genetic disorders", "(inherited|genetic) disorders caused by {h} mutations"]
  ask_heads: ["Which (protein|gene) is (faulty|at fault) in {t}?", "What is the (gene|protein) behind {t}?",
    "With which proteins is the genetic disorder {t} associated?"]
  ask_tails: ["What (inherited|genetic) disorders come from (mutations|defects) in {h}?",
    "With which genetic disorders is {h} associated?", "{h} (OMIM|Mendelian|genetic) disorders"]
  ask_whether: ["Do (mutations|defects) in {h} (cause|lead to) {t}?",
    "Is there a link between {h} and (the genetic disorder|) {t}?", "Is {h} the (gene|protein) behind {t}?"]

orthologous:
  head: gene
  tail: gene
  verbs: ["orthologous to", "ortholog of", "has ortholog"]
  reverse_verbs: []
  weight: 1
  read_as: []
  symmetric: true
  forward: ["be orthologous to {t}", "be an (ortholog|orthologue) of {t}",
    "be the counterpart of {t} in another species", "be (an ortholog|a homolog|a paralog) of {t}"]
  backward: ["be orthologous (to|with) {h}", "have {h} as an (ortholog|orthologue)",
    "be (orthologous|homologous) to {h}"]
  heads: ["(orthologs|orthologues) of {t}", "(orthologs|homologs|paralogs) of {t}"]
  tails: ["{h} (orthologs|orthologues)"]
  ask_heads: ["What is the equivalent of {t} in other species?"]
  ask_tails: ["Which gene corresponds to {h} in other (species|organisms)?"]
  ask_whether: ["Are {h} and {t} (orthologs|orthologous)?"]

phosphorylates:
  head: gene
  tail: gene
  verbs: ["phosphorylates", "kinase of"]
  reverse_verbs: ["phosphorylated by", "substrate of"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["phosphorylate {t}", "be a kinase (for|of) {t}", "add a phosphate (group|) to {t}"]
  backward: ["be phosphorylated by {h}", "be a (phosphorylation|kinase) substrate of {h}",
    "get phosphorylated by {h}"]
  heads: ["kinases (for|that phosphorylate|acting on) {t}"]
  tails: ["(phosphorylation substrates of|proteins phosphorylated by) {h}"]
  ask_heads: ["(What|Which kinase) phosphorylates {t}?"]
  ask_tails: ["What does {h} phosphorylate?"]
  ask_whether: ["Is there phosphorylation of {t} by {h}?"]
