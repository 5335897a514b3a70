# How people word relations that involve diseases and symptoms.
# Model-written. {h} is the head's name, {t} the tail's; (a|b) picks one, (a|) is optional.

presents:
  head: disease
  tail: symptom
  verbs: ["presents", "has phenotype", "has symptom", "presents with", "manifests as"]
  reverse_verbs: ["symptom of", "phenotype of", "presented by", "occurs in"]
  weight: 6
  read_as: []
  symmetric: false
  forward: ["present {t}", "present with {t}", "have (the|) (phenotype|symptom) {t}",
    "have {t} as a (symptom|feature|sign|phenotype)", "cause {t}",
    "can (cause|lead to|produce|present with) {t}",
    "be (characterized|characterised|marked|accompanied) by {t}", "manifest (as|with|itself through) {t}",
    "feature {t}", "involve {t}", "be (associated with|linked to) (the symptom|) {t}", "show (signs of|) {t}",
    "come with {t}", "exhibit {t}", "include {t} (as a symptom|among the findings)", "be annotated with {t}",
    "have {t}", "give (you|patients) {t}", "(cause|produce|lead to|result in|give rise to) {t}",
    "can (cause|present with|include|come with) {t}", "be (characterized|marked|accompanied) by {t}",
    "(manifest|show up|present itself) (as|with) {t}", "(feature|involve|include|show|exhibit|display) {t}",
    "have {t} as a (symptom|feature|sign|finding)", "have the (symptom|phenotype|feature) {t}",
    "be (associated with|linked to) {t}", "(come|go along) with {t}", "(leave|present in) patients with {t}",
    "(evince|demonstrate|display|manifest|entail|elicit|provoke|engender|bring about) {t}",
    "be (typified|distinguished|attended|signalled|heralded|evidenced|manifested|betrayed) by {t}",
    "(reveal|declare|announce|express) itself (as|through|by|with) {t}"]
  backward: ["be presented by {h}", "be a (symptom|sign|feature|phenotype|manifestation) of {h}",
    "occur (in|with) {h}", "be (seen|found|observed|reported) in (patients with|people with|) {h}",
    "be caused by {h}", "can (indicate|point to|signal|suggest) {h}", "be (typical|characteristic) of {h}",
    "accompany {h}", "be part of the (clinical picture|presentation|phenotype) of {h}", "show up in {h}",
    "be (associated with|present in|exhibited by) {h}", "appear in {h}",
    "be a (symptom|feature|sign|manifestation|phenotype) of {h}", "(occur|appear|show up) in {h}",
    "be (seen|observed|found|reported|present|described) in {h}", "be (caused|produced) by {h}",
    "(accompany|characterize) {h}", "be (typical|characteristic|part) of {h}",
    "be (associated with|linked to) {h}", "(point to|suggest|indicate) {h}",
    "(occur|develop) in (patients|people|children) with {h}", "belong to the clinical picture of {h}",
    "can (occur|happen) (in|with) {h}",
    "be (indicative|suggestive|symptomatic|a hallmark|a token|an indicator|a clinical expression) of {h}",
    "be (displayed|manifested|evinced|shown|experienced|encountered|noted) (in|by patients with) {h}",
    "(arise|emerge|surface|manifest|present|crop up) (in|during|in the course of) {h}"]
  heads: ["(diseases|conditions|disorders) (with|presenting with|featuring|that cause) {t}",
    "(possible|) causes of {t}", "differential diagnoses (for|of) {t}",
    "(syndromes|illnesses) (characterized by|involving) {t}",
    "diseases (with|having) the (symptom|phenotype) {t}", "{t}-(associated|related) (diseases|disorders)",
    "(diseases|disorders|conditions) (with|presenting with|featuring) {t}", "{t} (disorders|syndromes)",
    "(illnesses|conditions) (causing|that come with) {t}"]
  tails: ["(symptoms|signs|signs and symptoms) of {h}", "{h} (symptoms|phenotypes|signs)",
    "clinical (features|manifestations|findings) (of|in) {h}",
    "phenotypes (of|associated with|annotated to) {h}",
    "(symptoms|findings) (seen in|presented by|caused by) {h}",
    "(presenting|characteristic|phenotypic) features of {h}", "symptoms of {h}",
    "{h} (symptoms|phenotypes|features|signs)",
    "(clinical features|signs|manifestations|phenotypes|findings) (of|in) {h}", "signs and symptoms of {h}",
    "(presenting complaints|abnormalities|problems) (in|seen in|of) {h}", "HPO terms for {h}"]
  head_tags: ["with {t}", "with (the symptom|the finding|symptoms of) {t}"]
  tail_tags: ["(of|in) {h}"]
  ask_heads: ["What (could|can|might) (cause|explain|be behind) {t}?",
    "(I have|My child has|A patient has) {t}. What (could it be|diseases could this be)?",
    "What is the differential (diagnosis|) for {t}?", "{t} is a (symptom|sign) of what?",
    "In which (diseases|conditions) (do you see|does one find) {t}?", "{t} (causes|differential|ddx)",
    "A patient presents with {t}. Which (diagnoses|disorders) (fit|should be considered)?",
    "What might {t} (indicate|point to)?",
    "What (diseases|conditions) (could|might) (explain|be behind) {t}?",
    "(I have|My patient has|My son has) {t}. What (disease|condition) could it be?",
    "differential (diagnosis|) for {t}", "In which (diseases|disorders) (do you see|does one find) {t}?",
    "What can {t} be a sign of?", "(DDx|Ddx|Differentials) for (a pt with|pt c/o|) {t}?"]
  ask_tails: ["How does {h} (present|manifest|show itself)?",
    "What does {h} look like (clinically|in a patient)?",
    "How (would I|do you) know if (someone has|it is) {h}?",
    "What is the (clinical picture|presentation|phenotype) of {h}?",
    "What do (people|patients) with {h} (experience|complain of|show)?",
    "(My son|My daughter|A friend) has {h}. What symptoms should we (expect|look for)?",
    "By what signs is {h} (recognized|manifested)?", "What does {h} look like (clinically|in a patient|)?",
    "What do (people|patients|kids) with {h} (experience|suffer from|complain of|have|get)?",
    "What (should|would) I (expect|look for|see) in (someone|a patient) with {h}?",
    "(clinical picture|presentation|phenotype) of {h}",
    "(My daughter|My uncle) (has|was diagnosed with) {h}. What symptoms (can we expect|come with it)?",
    "What are the (typical|usual|warning) signs of {h}?", "(S/S|Sx|Si/sx|Stigmata|Symptomatology) of {h}?"]
  ask_whether: ["Do (people|patients|children) with {h} (have|get|develop|experience) {t}?",
    "Could my {t} be (a sign of|due to|from) {h}?", "Would you expect {t} in {h}?",
    "{t} (in|symptom of) {h}?", "Is {t} consistent with {h}?", "Can you (get|have) {t} (with|from) {h}?",
    "Do the (symptoms|features) of {h} include {t}?",
    "Do (people|patients|children) with {h} (get|have|develop|experience|show) {t}?",
    "Can you get {t} (with|from) {h}?", "Would (you|I) expect {t} in (someone|a patient) with {h}?",
    "{t} in {h}?", "(My patient|A child) has {h}. (Is|Could) {t} (part of it|due to that)?",
    "Does {t} fit with {h}?", "Has {t} been (reported|described) in {h}?",
    "Pt (with|w/) {h}: is {t} (expected|part of the picture)?"]

disease_gene:
  head: disease
  tail: gene
  verbs: ["associates", "associated with", "has associated gene", "linked to"]
  reverse_verbs: ["associated with", "implicated in", "gene for"]
  weight: 5.6
  read_as: []
  symmetric: false
  forward: ["associate (with|) {t}", "be associated with (the gene|the protein|) {t}",
    "be (linked|related|tied|connected) to {t}", "involve (the gene|) {t}",
    "have (a genetic link to|an association with) {t}", "have {t} as an associated gene",
    "map to {t}", "be genetically (associated with|linked to) {t}", "be associated with {t}",
    "(associate|associate with) {t}", "(involve|implicate) {t}",
    "have a (genetic|known) (link to|association with) {t}", "be mapped to {t}", "show an association with {t}",
    "be (affiliated|bound up|interlinked|connected|genetically correlated) with {t}",
    "have (a tie|a connection|a relation|a genetic relationship) (to|with) {t}"]
  backward: ["be associated with (the disease|) {h}", "be associated by {h}", "associate with {h}",
    "be (implicated|involved) in {h}", "be (linked|related|tied|connected) to {h}",
    "play a (role|part) in {h}", "contribute to {h}", "be a candidate gene for {h}", "be associated with {h}",
    "(associate|have an association) with {h}",
    "(figure|feature|participate|have a hand|have a bearing) in the (etiology|pathogenesis|genetics) of {h}",
    "be (relevant|pertinent|germane|contributory) to {h}",
    "be (incriminated|a genetic factor|a genetic determinant) in {h}"]
  heads: ["(diseases|disorders|conditions) (associated with|linked to|related to) {t}",
    "{t}-(related|associated|linked) (diseases|disorders|conditions)", "disease associations (of|for) {t}",
    "{t} (diseases|disorders)", "(conditions|illnesses) involving {t}",
    "(diseases|disorders) (of|for|linked to|involving) {t}"]
  tails: ["(genes|proteins) (associated with|linked to|related to) {h}", "{h} genes",
    "{h}-(associated|related|linked) (genes|proteins)", "genes (implicated in|involved in) {h}",
    "genes (for|of|in) {h}", "{h} (genes|loci)", "candidate genes (for|of|in) {h}",
    "genetic factors (of|for) {h}"]
  head_tags: ["with (variants|mutations) in {t}"]
  tail_tags: ["(of|for) {h}"]
  ask_heads: ["(I have|My test showed|We found) a (variant|mutation) in {t}. What (diseases|conditions) is it linked to?",
    "With which diseases is {t} associated?", "In which (diseases|disorders) is {t} (implicated|involved)?",
    "{t} (mutation|gene|) (disease|associated disease|related disorders)", "What is {t} a disease gene for?",
    "(We found|My patient has|I carry) a (variant|mutation) in {t}. (What|Which) (diseases|disorders) (are linked to it|should we think of)?",
    "(Mutations|Variants) in {t} are (found in|associated with|linked to) which (diseases|disorders)?",
    "(Dz|Disease|GWAS disease) associations for {t}?", "(What|Which) (disease|condition|syndrome) goes with {t}?",
    "(What's|What is) {t} (associated with|linked to|implicated in|known for)(| clinically)?",
    "(The exome|Sequencing|The lab report|The panel) (flagged|found a variant in|came back with a hit in) {t}. (What|Which) (disease|condition|syndrome) (is that|does it point to|goes with it)?"]
  ask_tails: ["(Which|What) (gene|genes) should be (tested|sequenced|on a panel) for {h}?",
    "{h} (gene|genetics|gene)(?||)", "(What's|What is) the gene for {h}?", "(gene|which gene|what gene) for {h}(?|)",
    "With which (genes|proteins) is {h} associated?",
    "(Which|What) (gene|genes) (should|do|would) (I|we|you) (sequence|test|order|put on a panel) (for|in suspected|to confirm) {h}?",
    "genetics of {h}", "(GWAS hits|Gene panel|Gene list) for {h}?",
    "(What|Which) (gene|genes) (do I|should we|would you) (look at|check|screen|request|cover|include) (for|in) {h}?",
    "(known|main|major|usual) {h} genes(?|)",
    "(What's|What is|Remind me of) the {h} gene(| called| again)?",
    "(What|Which) genes are (there|known|involved|on the list) (for|in) {h}?"]
  ask_whether: ["Is there (a link|an association|a genetic connection) between {t} and {h}?",
    "Are {h} and {t} (associated|linked)?", "Is {t} (a|the) {h} gene?", "Does {t} have anything to do with {h}?",
    "{t} (linked to|mutation in) {h}?", "Has {t} been (linked to|implicated in|reported in) {h}?",
    "Is there (a link|an association) between {h} and {t}?",
    "Any (gene-disease association|genetic evidence) for {t} in {h}?"]

disease_upregulates:
  head: disease
  tail: gene
  verbs: ["upregulates", "increases expression of", "up-regulates"]
  reverse_verbs: ["upregulated in", "upregulated by", "overexpressed in"]
  weight: 3
  read_as: []
  symmetric: false
  forward: ["upregulate {t}", "up-regulate {t}", "upregulate (the gene|the expression of) {t}",
    "increase (the|) expression of {t}", "raise {t} (expression|levels)",
    "show (increased|elevated|high) {t} expression", "cause (upregulation|overexpression) of {t}",
    "overexpress {t}", "be (associated with|marked by) (upregulation|overexpression) of {t}",
    "lead to higher expression of {t}", "have {t} upregulated", "drive up {t} expression",
    "regulate {t} upward", "(increase|raise|elevate|boost) (the|) expression of {t}",
    "(overexpress|up-regulate) {t}", "show (increased|higher|elevated) expression of {t}",
    "(cause|lead to|involve) (upregulation|overexpression) of {t}", "have (raised|high) {t} expression",
    "(heighten|augment|amplify|enhance|boost|elevate|intensify|potentiate|escalate) (expression|transcription) of {t}",
    "(ramp up|turn up|dial up|push up|scale up) (the expression of|the transcription of|) {t}",
    "(show|exhibit|display|feature) (a rise|an increase|a surge|an elevation|an upswing) in {t} expression"]
  backward: ["be upregulated (in|by) {h}", "be upregulated by {h}", "be up-regulated in (patients with|) {h}",
    "be (overexpressed|over-expressed) in {h}", "be (elevated|increased|raised) in {h}",
    "show (increased|higher) expression in {h}", "go up in {h}", "be more (highly|strongly) expressed in {h}",
    "have elevated (expression|transcript levels) in {h}", "get (turned up|upregulated) (in|during) {h}",
    "be (overexpressed|over-expressed|up-regulated|elevated|increased) in {h}",
    "(show|have) (higher|increased) expression in {h}", "(go up|rise) in {h}",
    "be (turned up|more highly expressed) in {h}",
    "be (induced|ramped up|dialed up|positively regulated|upwardly regulated) (in|by) {h}",
    "(show|exhibit|display) (heightened|augmented|amplified|enhanced|boosted|intensified) expression in {h}",
    "be (more|) (abundantly|strongly|intensely|highly) (expressed|transcribed) (in|during|in the setting of) {h}"]
  heads: ["(diseases|conditions) (upregulating|that upregulate) {t}",
    "diseases with {t} (overexpression|upregulation)",
    "(disorders|diseases) (in which|where) {t} is (upregulated|overexpressed)", "{t}-overexpressing diseases",
    "conditions with (increased|elevated) {t} expression", "diseases with (increased|high) {t} expression"]
  tails: ["genes (upregulated|up-regulated) (in|by) {h}", "(overexpressed|upregulated) genes (in|of|for) {h}",
    "{h} upregulated genes", "genes with (increased|higher) expression in {h}",
    "(transcripts|genes) (elevated|overexpressed) in {h}", "(upregulated|overexpressed) genes (in|of) {h}"]
  head_tags: ["with (higher|raised|heightened) {t} expression"]
  tail_tags: ["with (higher|raised|heightened) expression in {h}"]
  ask_heads: ["In which (diseases|conditions) is {t} (upregulated|overexpressed|elevated)?",
    "{t} is upregulated (in|by) what disease?", "In what diseases does {t} expression (go up|rise)?",
    "{t} overexpression diseases", "I see high {t} expression. Which diseases do that?",
    "By which diseases is {t} upregulated?",
    "In which diseases (is|do we see) {t} (upregulated|overexpressed)?",
    "{t} (mRNA|transcript|expression) up in which diseases?"]
  ask_tails: ["What does {h} upregulate?", "Which genes go up in {h}?",
    "What is (upregulated|overexpressed) in {h}?", "{h} upregulates which genes?",
    "The expression of which genes (rises|is increased) in {h}?",
    "Which genes are higher in {h} than in (controls|healthy people)?",
    "What (goes up|is overexpressed) in {h}?", "(Up DEGs|Up-genes|Genes with positive logFC) in {h}?"]
  ask_whether: ["Is {t} expression (higher|increased|elevated) in {h}?",
    "{t} (upregulated|overexpressed) in {h}?", "Do {h} patients overexpress {t}?",
    "Is there (upregulation|overexpression) of {t} in {h}?",
    "Does the expression of {t} (rise|go up) in {h}?", "Would {h} samples show more {t} mRNA?",
    "Is {t} expression (higher|increased|raised) in {h}?",
    "{t} (mRNA up|up on RNA-seq|positive fold change) in {h}?"]

disease_downregulates:
  head: disease
  tail: gene
  verbs: ["downregulates", "decreases expression of", "down-regulates"]
  reverse_verbs: ["downregulated in", "downregulated by", "underexpressed in"]
  weight: 3
  read_as: []
  symmetric: false
  forward: ["downregulate {t}", "down-regulate {t}", "downregulate (the gene|the expression of) {t}",
    "decrease (the|) expression of {t}", "lower {t} (expression|levels)",
    "show (decreased|reduced|low) {t} expression", "cause (downregulation|underexpression) of {t}",
    "suppress (the expression of|) {t}",
    "be (associated with|marked by) (downregulation|underexpression) of {t}",
    "lead to lower expression of {t}", "have {t} downregulated", "reduce {t} expression",
    "regulate {t} downward", "(decrease|lower|reduce|suppress) (the|) expression of {t}",
    "(underexpress|down-regulate) {t}", "show (decreased|lower|reduced) expression of {t}",
    "(cause|lead to|involve) (downregulation|underexpression) of {t}", "have (reduced|low) {t} expression",
    "(diminish|dampen|attenuate|curtail|suppress|repress|lessen|depress|weaken) (expression|transcription) of {t}",
    "(tone down|turn down|dial down|push down|scale back) (the expression of|the transcription of|) {t}",
    "(show|exhibit|display|feature) (a fall|a decrease|a drop|a decline|a reduction) in {t} expression"]
  backward: ["be downregulated (in|by) {h}", "be downregulated by {h}",
    "be down-regulated in (patients with|) {h}", "be (underexpressed|under-expressed) in {h}",
    "be (reduced|decreased|suppressed|repressed) in {h}", "show (decreased|lower) expression in {h}",
    "go down in {h}", "be less (strongly|) expressed in {h}",
    "have reduced (expression|transcript levels) in {h}", "get (turned down|downregulated) (in|during) {h}",
    "be (underexpressed|under-expressed|down-regulated|suppressed|decreased) in {h}",
    "(show|have) (lower|reduced) expression in {h}", "(go down|drop) in {h}",
    "be (turned down|repressed) in {h}",
    "be (repressed|toned down|dialed down|negatively regulated|downwardly regulated) (in|by) {h}",
    "(show|exhibit|display) (diminished|dampened|attenuated|curtailed|suppressed|weakened) expression in {h}",
    "be (more|) (weakly|faintly|poorly|sparsely) (expressed|transcribed) (in|during|in the setting of) {h}"]
  heads: ["(diseases|conditions) (downregulating|that downregulate) {t}",
    "diseases with {t} (underexpression|downregulation)",
    "(disorders|diseases) (in which|where) {t} is (downregulated|underexpressed)",
    "{t}-downregulating diseases", "conditions with (decreased|reduced) {t} expression",
    "diseases with (decreased|low) {t} expression", "{t}-underexpressing diseases"]
  tails: ["genes (downregulated|down-regulated) (in|by) {h}",
    "(underexpressed|downregulated) genes (in|of|for) {h}", "{h} downregulated genes",
    "genes with (decreased|lower) expression in {h}", "(transcripts|genes) (reduced|suppressed) in {h}",
    "(downregulated|underexpressed) genes (in|of) {h}"]
  head_tags: ["with (lower|reduced|diminished) {t} expression"]
  tail_tags: ["with (lower|reduced|diminished) expression in {h}"]
  ask_heads: ["In which (diseases|conditions) is {t} (downregulated|underexpressed|reduced)?",
    "{t} is downregulated (in|by) what disease?", "In what diseases does {t} expression (go down|fall)?",
    "{t} downregulation diseases", "I see low {t} expression. Which diseases do that?",
    "By which diseases is {t} downregulated?",
    "In which diseases (is|do we see) {t} (downregulated|underexpressed)?",
    "{t} (mRNA|transcript|expression) down in which diseases?"]
  ask_tails: ["What does {h} downregulate?", "Which genes go down in {h}?",
    "What is (downregulated|underexpressed) in {h}?", "{h} downregulates which genes?",
    "The expression of which genes (drops|is decreased) in {h}?",
    "Which genes are lower in {h} than in (controls|healthy people)?",
    "What (goes down|is underexpressed) in {h}?", "(Down DEGs|Down-genes|Genes with negative logFC) in {h}?"]
  ask_whether: ["Is {t} expression (lower|decreased|reduced) in {h}?",
    "{t} (downregulated|underexpressed) in {h}?", "Do {h} patients underexpress {t}?",
    "Is there (downregulation|reduced expression) of {t} in {h}?",
    "Does the expression of {t} (fall|go down) in {h}?", "Would {h} samples show less {t} mRNA?",
    "{t} (mRNA down|down on RNA-seq|negative fold change) in {h}?"]

disease_changes_expression:
  head: disease
  tail: gene
  verbs: []
  reverse_verbs: []
  weight: 1
  read_as: ["disease_upregulates", "disease_downregulates"]
  symmetric: false
  forward: ["change (the|) expression of {t}", "alter {t} expression", "dysregulate {t}",
    "upregulate or downregulate {t}", "affect the expression of {t}", "regulate {t}",
    "show (abnormal|altered) {t} expression", "(change|alter) the expression of {t}"]
  backward: ["be differentially (expressed|regulated) in {h}", "be (dysregulated|deregulated) (in|by) {h}",
    "be (up- or downregulated|upregulated or downregulated|downregulated or upregulated) (in|by) {h}",
    "show (altered|abnormal) expression in {h}", "change in expression in {h}",
    "be (differentially expressed|dysregulated) in {h}"]
  heads: ["diseases with (altered|abnormal) {t} expression", "(diseases|conditions) that dysregulate {t}",
    "disorders where {t} is differentially expressed"]
  tails: ["(differentially expressed|dysregulated) genes in {h}", "{h} DEGs",
    "genes (with altered expression|dysregulated) in {h}"]
  ask_heads: ["In which diseases is {t} (differentially expressed|dysregulated)?",
    "In what conditions does {t} expression change?", "Which diseases shift {t} expression up or down?"]
  ask_tails: ["What is the (expression|transcriptomic) signature of {h}?",
    "Which genes go up or down in {h}?", "The expression of which genes is (changed|altered) in {h}?"]
  ask_whether: ["Is {t} expression (altered|different|abnormal) in {h}?",
    "Does {h} have any effect on {t} expression?", "Is there differential expression of {t} in {h}?"]

localizes:
  head: disease
  tail: anatomy
  verbs: ["localizes", "located in", "affects", "has site"]
  reverse_verbs: ["localized by", "site of", "affected by"]
  weight: 4
  read_as: []
  symmetric: false
  forward: ["localize to {t}", "localize (in|) {t}", "localise (to|in) (the|) {t}", "affect (the|) {t}",
    "be (localized|localised) (to|in) (the|) {t}", "occur in (the|) {t}",
    "be (located|found|situated) in (the|) {t}", "involve (the|) {t}", "attack the {t}",
    "can (damage|affect|strike) the {t}", "be a (disease|disorder) of the {t}", "arise in (the|) {t}",
    "manifest in (the|) {t}", "have {t} as (a site|a location|an affected site)",
    "(localize|localise) (in|to|to the) {t}", "be (localized|located|found) (in|to) (the|) {t}",
    "(occur|arise|develop|manifest) in (the|) {t}", "(involve|attack|damage|strike|hit) the {t}",
    "be (associated with|linked to) the {t}", "be a disease of the {t}",
    "(afflict|strike|attack|impact|damage|involve|target|invade|impair) (the|) {t}",
    "be (situated|sited|seated|centered|localised|positioned|concentrated) in (the|) {t}",
    "(arise|reside|originate|develop|manifest|take hold|take place) in the {t}"]
  backward: ["be localized by {h}", "be affected (by|in) {h}", "be (a|the) (site|location) of {h}",
    "be involved in {h}", "be (damaged|attacked|hit) by {h}", "be where {h} (occurs|localizes|develops)",
    "can be affected by {h}", "be a (place|site) of localization (of|for) {h}", "localize {h}",
    "show pathology in {h}", "be (involved|damaged|attacked) in {h}", "be a (site|location) of {h}",
    "be (linked to|associated with) {h}", "be where {h} (localizes|occurs)",
    "be (afflicted|struck|attacked|impacted|damaged|harmed|compromised|impaired) (by|in) {h}",
    "be (the|a) (seat|site|locus|location|locale|anatomical focus) of {h}"]
  heads: ["(diseases|disorders|conditions) of the {t}", "{t} (diseases|disorders)",
    "(diseases|illnesses) (affecting|involving) (the|) {t}",
    "diseases (localized|localizing) (to|in) (the|) {t}",
    "(conditions|pathologies) (located|found|occurring) in the {t}", "diseases of the {t}",
    "conditions (affecting|localized to) the {t}"]
  tails: ["(organs|tissues|body parts) (affected by|involved in) {h}",
    "(anatomical|) (sites|locations) of {h}", "{h} (sites|locations)",
    "(anatomical structures|anatomies) (where|to which) {h} localizes", "localizations of {h}",
    "(tissues|body parts) (associated with|linked to) {h}", "(sites|locations|anatomical sites) of {h}"]
  head_tags: ["(of|in) (the|) {t}", "(at the level of|within|inside) the {t}"]
  ask_heads: ["What can go wrong with (the|my) {t}?", "What (affects|attacks) the {t}?",
    "What diseases can you get in (the|your) {t}?", "{t} pathology list",
    "By which diseases is the {t} affected?", "The {t} is the site of which diseases?",
    "What can go wrong (with|in) the {t}?", "(Dz|Pathology|Pathologies) (of|involving) the {t}?"]
  ask_tails: ["Where (in the body|) does {h} (occur|localize|develop|strike)?",
    "(What|Which) part of the body does {h} affect?", "Where is {h} (located|localized|found)?",
    "{h} (location|localization|affected organs)", "To which (anatomy|tissues|structures) does {h} localize?",
    "What is the anatomical (site|location) of {h}?", "In which organs does {h} (show up|do damage)?",
    "Where (in the body|) does {h} (occur|localize|strike|show up)?", "Where is {h} (located|localized)?",
    "(Organ involvement|Sites of involvement|Predilection sites) in {h}?"]
  ask_whether: ["Is there {t} involvement in {h}?", "Is {h} a {t} (disease|condition)?",
    "Can you get {h} in (the|your) {t}?", "{h} (affects|localizes to) {t}?",
    "(Will|Could) {h} (harm|affect) my {t}?", "Is the {t} (involved|affected) in {h}?",
    "Is {h} a {t} (disease|disorder)?", "Any {t} involvement in {h}?"]

disease_resembles:
  head: disease
  tail: disease
  verbs: ["resembles", "similar to", "mimics"]
  reverse_verbs: ["resembled by"]
  weight: 3
  read_as: []
  symmetric: true
  forward: ["resemble {t}", "be (clinically|) similar to {t}", "look like {t}", "mimic {t}",
    "can be (mistaken for|confused with) {t}", "bear a resemblance to {t}",
    "be (like|akin to|comparable to) {t}", "have similarities (to|with) {t}", "be similar to {t}",
    "(look|be) like {t}", "(mimic|be comparable to|be akin to|bear a resemblance to) {t}",
    "be (closely|) related to {t}", "be (akin|alike|analogous|comparable|clinically close) to {t}",
    "(bear|show|exhibit|display|share) (a resemblance|a likeness|similarity|similarities) (to|with) {t}",
    "(mirror|imitate|simulate|echo|parallel|masquerade as|pass for) {t}"]
  backward: ["be resembled by {h}", "resemble {h}", "be (similar|close|analogous) to {h}",
    "be mimicked by {h}", "show a (likeness|similarity) to {h}", "be similar to {h}",
    "be (mimicked|imitated|simulated|mirrored|paralleled) by {h}",
    "be (reminiscent of|much like|confusable with|easily taken for|a lookalike of) {h}"]
  heads: ["(diseases|conditions|disorders) (similar to|resembling|like) {t}", "{t} (mimics|lookalikes)",
    "{t}-like (diseases|conditions)", "diseases (like|similar to|resembling) {t}", "{t} (look-alikes|mimics)"]
  tails: ["(diseases|illnesses) that {h} resembles", "mimics of {h}",
    "conditions (confused with|comparable to) {h}", "(conditions|disorders) (like|similar to|resembling) {h}"]
  head_tags: ["(like|akin to|analogous to) {t}"]
  ask_heads: ["What (else|) (looks like|resembles) {t}?", "What is similar to {t}?", "similar diseases {t}",
    "(Mimics|Mimickers|Look-alikes|Phenocopies) of {t}?"]
  ask_tails: ["What does {h} resemble?", "What (can|might) {h} be (mistaken for|confused with)?",
    "To which diseases is {h} similar?"]
  ask_whether: ["Are {h} and {t} (similar|alike|similar diseases)?",
    "Do {h} and {t} resemble (each other|one another)?",
    "Is there a (resemblance|similarity) between {h} and {t}?", "Are {h} and {t} (similar|alike)?",
    "Do {h} and {t} resemble each other?", "{h} (a mimic of|a look-alike of|similar picture to) {t}?"]

gene_symptom:
  head: gene
  tail: symptom
  verbs: ["associated with", "has phenotype", "linked to"]
  reverse_verbs: ["associated with", "phenotype of", "has associated gene"]
  weight: 4
  read_as: []
  symmetric: false
  forward: ["be associated with (the phenotype|the symptom|) {t}",
    "be (linked|related|tied|connected) to {t}", "cause {t} (when mutated|)", "have the phenotype {t}",
    "be (implicated|involved) in {t}", "lead to {t} (when mutated|if defective|)",
    "be annotated (to|with) {t}", "can (cause|produce|give rise to) {t}", "underlie {t}", "contribute to {t}",
    "be mutated in (patients|people) with {t}", "play a role in {t}", "be responsible for {t}",
    "be associated with {t}", "be (linked|tied|related|connected) to {t}",
    "(cause|produce|lead to|underlie) {t}", "be annotated (with|to) {t}", "can cause {t}",
    "(produce|elicit|provoke|engender|bring about|give rise to|account for) {t} (when mutated|when faulty|)",
    "be (implicated in|relevant to|contributory to|affiliated with|a determinant of|a genetic factor in) {t}",
    "(manifest as|present with|display|exhibit|show) (the phenotype|the trait|) {t}"]
  backward: ["be associated with (the gene|) {h}", "be (linked|related|connected) to {h}",
    "be caused by (mutations|variants|defects) in {h}", "result from {h} (mutations|variants)",
    "be a phenotype of {h}", "be (seen|reported|observed) with {h} (mutations|variants)",
    "occur in (carriers of|people with) {h} variants", "be annotated to {h}",
    "appear when {h} is (mutated|defective)", "be part of the {h} phenotype", "be associated with {h}",
    "be (linked|tied|related) to {h}", "be (caused by|seen with) {h} (mutations|variants)",
    "(result|arise) from (variants|mutations) in {h}",
    "be (traced|ascribed|attributable|traceable|attributed) to (mutations in|defects in|) {h}",
    "(stem|arise|ensue|originate|derive) from (variants in|alterations in|loss of|a defective) {h}"]
  heads: ["genes (associated with|linked to|related to|for) {t}", "{t} genes",
    "(candidate|causal) genes for {t}", "genes (behind|underlying|causing|implicated in) {t}",
    "genetic causes of {t}", "{t}-(associated|related) genes", "genes (for|behind|linked to) {t}",
    "candidate genes for {t}"]
  tails: ["(phenotypes|symptoms) (associated with|linked to|of) {h}", "{h} phenotypes",
    "(clinical features|signs|symptoms) of {h} (mutations|variants)",
    "{h}-(related|associated) (phenotypes|findings|features)",
    "(abnormalities|findings) (tied|annotated) to {h}", "HPO terms for {h}", "phenotypes (of|for) {h}",
    "{h}-(related|associated) (phenotypes|features)", "(symptoms|features) of {h} (mutations|variants)"]
  head_tags: ["(for|behind) {t}"]
  ask_heads: ["Which genes should (I|we) (test|sequence|look at) for {t}?",
    "(Mutations|Variants) in which genes (cause|lead to) {t}?",
    "My patient has {t}. Which genes (could be responsible|are candidates)?", "{t} gene (panel|list)",
    "What is the genetic basis of {t}?", "With which genes is {t} associated?",
    "(My patient has|We see) {t}. Which genes (could be involved|should we test)?",
    "Mutations in which genes (cause|give) {t}?", "(Candidate genes|Exome candidates|Virtual panel) for {t}?"]
  ask_tails: ["What symptoms do (mutations|variants) in {h} (cause|produce)?",
    "What is the (phenotype|phenotypic spectrum) of {h}?",
    "How do patients with {h} (variants|mutations) present?",
    "My child has a {h} (variant|mutation). What (symptoms|signs) might we see?",
    "With which phenotypes is {h} associated?", "{h} mutation symptoms",
    "What (symptoms|features|findings) do (people|patients) with {h} (mutations|variants) (have|show)?",
    "What is the phenotypic spectrum of {h}?",
    "{h} (LoF|variant|pathogenic variant) (phenotype|clinical features)?"]
  ask_whether: ["(Can|Do) {h} (mutations|variants) (cause|lead to) {t}?",
    "Could a variant in {h} explain {t}?", "Is there (a link|an association) between {h} and {t}?",
    "Do people with {h} mutations (have|get) {t}?", "{h} (associated with|linked to) {t}?",
    "Is {h} a candidate gene for {t}?", "(Do|Can) {h} (mutations|variants) (cause|lead to) {t}?",
    "Is there a link between {h} and {t}?",
    "{t} (reported|described|seen) in {h} (variant carriers|patients)?"]

is_a:
  head: symptom
  tail: symptom
  verbs: ["is a", "subclass of", "is a kind of", "subtype of"]
  reverse_verbs: ["has subtype", "parent of", "has subclass"]
  weight: 3
  read_as: []
  symmetric: false
  forward: ["be a (kind|type|form|sort) of {t}", "be a (subtype|subclass|child term|subcategory) of {t}",
    "fall under {t}", "be (classified|grouped|filed) under {t}", "count as {t}",
    "be a more specific (form of|term for) {t}", "have {t} as a (parent|parent term|superclass)",
    "belong to the category {t}", "be a (kind|type|form|subtype) of {t}", "(fall|come|sit) under {t}",
    "be a (child term|subclass|special case) of {t}", "(count|be classified) as {t}",
    "be more specific than {t}",
    "be (a variety|a species|a subdivision|a subset|a specialization|an instance|a hyponym) of {t}",
    "be (categorized|classed|catalogued|subsumed|nested|ranked) (under|beneath|within) {t}",
    "(qualify as|rank as|constitute a form of|represent a type of) {t}"]
  backward: ["be (a|the) (parent|parent term|superclass) of {h}",
    "have {h} as a (subtype|child term|subclass)", "be a (broader|more general) term (for|than) {h}",
    "include {h} as a (subtype|special case)", "subsume {h}", "be an ancestor of {h}",
    "be the parent (term|) of {h}", "be a broader (term|category) (for|than) {h}",
    "have {h} as a (subtype|child)", "(subsume|cover) {h}",
    "be (a supertype|a hypernym|a generalization|an umbrella term|an overarching category) (of|for) {h}",
    "(encompass|comprise|embrace|take in) {h} as a (subtype|variety|subcategory)"]
  heads: ["(kinds|types|forms|subtypes) of {t}", "{t} (subtypes|subclasses|child terms)",
    "(children|child terms|subclasses) of {t}", "(narrower|more specific) terms (for|under) {t}",
    "(kinds|types|subtypes|forms) of {t}", "(child terms|subclasses|children|narrower terms) of {t}",
    "{t} subtypes"]
  tails: ["(parents|parent terms|superclasses) of {h}", "(broader|more general) (terms|categories) for {h}",
    "{h} parent terms", "(parent terms|parents|superclasses) of {h}", "broader (terms|categories) for {h}"]
  head_tags: ["(under|beneath) {t}"]
  ask_heads: ["What (kinds|types|sorts) of {t} are there?", "What (falls|comes|sits) under {t}?",
    "How is {t} subdivided?", "What counts as {t}?", "(HPO children|Child nodes|Subterms) of {t}?"]
  ask_tails: ["What is {h} a (kind|type|subtype|form) of?",
    "What is the (parent|parent term|broader term) (of|for) {h}?",
    "(What|Which) category does {h} (fall under|belong to)?",
    "What is one level above {h} in the (ontology|hierarchy)?", "What is {h} a (kind|type) of?",
    "What is the parent (term|) of {h}?", "(HPO parent|Parent node|Superterm) of {h}?"]
  ask_whether: ["Is {h} (a|an example of|a special case of) {t}?",
    "Does {h} (sit|come) (under|below) {t} in the (ontology|hierarchy)?", "Is {t} the umbrella term for {h}?",
    "{h} (subterm|child node|subclass) of {t}?"]

disease_pathway:
  head: disease
  tail: pathway
  verbs: ["associated with", "involves pathway", "linked to"]
  reverse_verbs: ["associated with", "implicated in"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["be associated with (the pathway|) {t}", "involve (the pathway|) {t}",
    "be (linked|related|connected) to {t}", "disrupt {t}", "affect the {t} pathway",
    "be tied to (defects in|) {t}", "be associated with {t}", "(involve|disturb) {t}"]
  backward: ["be associated with (the disease|) {h}", "be (involved|implicated) in {h}",
    "be (disrupted|perturbed|altered) in {h}", "play a (role|part) in {h}", "be (linked|related) to {h}",
    "be (involved|implicated|disrupted) in {h}", "be associated with {h}"]
  heads: ["(diseases|disorders) (associated with|linked to|involving) {t}", "{t}-related diseases",
    "diseases of the {t} pathway"]
  tails: ["pathways (associated with|involved in|implicated in|linked to) {h}", "{h} pathways",
    "pathways (of|behind|underlying) {h}", "pathways (of|in) {h}"]
  ask_heads: ["In which diseases is {t} (involved|implicated|disturbed)?",
    "What diseases arise when {t} goes wrong?", "With which diseases is {t} associated?"]
  ask_tails: ["Which pathways (go wrong|matter) in {h}?", "With which pathways is {h} associated?",
    "What pathway is behind {h}?"]
  ask_whether: ["Is there (a link|an association) between {h} and {t}?",
    "Does {t} have anything to do with {h}?", "Is {t} one of the pathways of {h}?"]

disease_genetic_disorder:
  head: disease
  tail: genetic_disorder
  verbs: ["associated with", "linked to", "has genetic form"]
  reverse_verbs: ["associated with"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["be associated with (the genetic disorder|) {t}",
    "be (linked|related) to (the inherited disorder|) {t}", "correspond to the genetic disorder {t}",
    "be (associated with|linked to) {t}"]
  backward: ["be associated with (the disease|) {h}", "be (linked|related) to {h}",
    "be a (genetic|hereditary) form of {h}", "be (associated with|linked to) {h}"]
  heads: ["diseases (associated with|linked to) (the genetic disorder|) {t}"]
  tails: ["(genetic|inherited|Mendelian) disorders (associated with|linked to|related to) {h}"]
  ask_heads: ["With which diseases is the genetic disorder {t} associated?"]
  ask_tails: ["Which (hereditary|genetic) conditions go with {h}?"]
  ask_whether: ["Is there (a link|an association) between {h} and the genetic disorder {t}?"]

risk_factor:
  head: disease
  tail: disease
  verbs: ["risk factor for", "predisposes to", "increases risk of"]
  reverse_verbs: ["has risk factor", "complication of"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["be a risk factor for {t}", "increase the risk of {t}", "predispose (people|patients|) to {t}",
    "raise (the|your) (chance|odds) of {t}", "can (lead|progress) to {t}", "make {t} more likely",
    "put you at risk (of|for) {t}", "(progress|predispose) to {t}"]
  backward: ["have {h} as a risk factor", "be more (likely|common) in people with {h}",
    "be a complication of {h}", "can (develop|follow) from {h}", "be made more likely by {h}"]
  heads: ["risk factors (for|of) {t}", "{t} risk factors", "conditions (predisposing|that lead) to {t}",
    "risk factors for {t}"]
  tails: ["complications of {h}", "{h} complications", "diseases made more likely by {h}"]
  ask_heads: ["What (raises|increases) the risk of {t}?", "What puts (you|someone) at risk (of|for) {t}?",
    "What predisposes to {t}?"]
  ask_tails: ["What can {h} lead to?", "I have {h}. What am I at (higher|greater) risk of?",
    "What is {h} a risk factor for?"]
  ask_whether: ["Am I more likely to get {t} if I have {h}?",
    "Are people with {h} at (higher|increased) risk of {t}?", "Does having {h} make you prone to {t}?"]

organism_causes:
  head: organism
  tail: disease
  verbs: ["causes", "causative agent of", "pathogen of"]
  reverse_verbs: ["caused by", "has causative agent"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["cause {t}", "be (the|a) (causative agent|cause|pathogen) of {t}", "be responsible for {t}",
    "can (cause|lead to|produce) {t}", "give (you|people) {t}", "be the (germ|bug) behind {t}",
    "(cause|transmit) {t}"]
  backward: ["be caused by {h}", "result from infection (with|by) {h}", "be due to {h}",
    "be an infection with {h}", "have {h} as a causative agent", "be (caused|spread) by {h}"]
  heads: ["(causative agents|infectious causes) of {t}",
    "(pathogens|organisms|bacteria|viruses) (causing|behind) {t}", "{t} pathogens"]
  tails: ["(diseases|infections|illnesses) caused by {h}", "{h} infections", "diseases due to {h}"]
  ask_heads: ["What (germ|bug|virus|bacterium) is behind {t}?",
    "What is the (etiologic|causative) agent of {t}?", "Infection with what leads to {t}?"]
  ask_tails: ["What can you (catch|get) from {h}?", "What does {h} cause?",
    "What does infection with {h} lead to?"]
  ask_whether: ["Can you (get|catch) {t} from {h}?", "Is {h} (to blame for|behind) {t}?",
    "Does infection with {h} result in {t}?"]

variant_disease:
  head: variant
  tail: disease
  verbs: ["associated with", "pathogenic for", "risk variant for"]
  reverse_verbs: ["associated with", "has risk variant"]
  weight: 1
  read_as: []
  symmetric: false
  forward: ["be (associated with|linked to) {t}", "be pathogenic for {t}",
    "confer (risk of|susceptibility to) {t}"]
  backward: ["be (associated with|linked to) (the variant|) {h}", "be more common in carriers of {h}",
    "have {h} as a risk allele", "be associated with {h}"]
  heads: ["(variants|SNPs|risk alleles) (associated with|for) {t}"]
  tails: ["(diseases|conditions) (associated with|linked to) {h}"]
  ask_heads: ["Which (SNPs|variants) have been reported (in|for) {t}?"]
  ask_tails: ["I carry {h}. What (diseases|conditions) is it linked to?"]
  ask_whether: ["Does carrying {h} raise the risk of {t}?"]
