# Kinds of thing: what a schema calls each, what people call it, and which kinds share names.
# `short_names` are what people say in place of a name, and a graph may not list.
# Model-written. A noun with an irregular plural is given as singular/plural.
drug:
  types: ["compound", "drug", "chemical", "medication", "small molecule"]
  nouns: ["drug", "medication", "medicine", "compound", "agent", "chemical", "substance", "molecule",
    "pharmaceutical", "med", "chemical compound", "remedy", "medicament", "pharmaceutical agent",
    "pharmacological agent", "therapeutic agent", "preparation", "pill", "active ingredient",
    "medicinal product", "small molecule", "chemical entity", "drug substance"]
  overlaps: []
disease:
  types: ["disease", "disorder", "condition"]
  nouns: ["disease", "disorder", "condition", "illness", "medical condition", "ailment", "syndrome",
    "pathology", "diagnosis/diagnoses", "health problem", "sickness", "malady", "affliction", "infirmity",
    "health condition", "disease state", "pathological condition", "medical problem", "disease entity",
    "health issue"]
  overlaps: ["symptom", "side_effect", "genetic_disorder"]
gene:
  types: ["gene", "protein", "gene or protein"]
  nouns: ["gene", "protein", "gene product", "human gene", "locus/loci", "genetic locus/genetic loci",
    "coding gene", "polypeptide", "genetic factor", "hereditary factor"]
  overlaps: []
symptom:
  types: ["symptom", "phenotype", "finding"]
  nouns: ["symptom", "phenotype", "sign", "finding", "clinical feature", "manifestation", "feature",
    "clinical sign", "abnormality", "complaint", "phenotypic feature", "clinical manifestation",
    "clinical finding", "trait", "symptomatic feature", "physical sign", "presenting complaint", "anomaly",
    "clinical characteristic"]
  overlaps: ["side_effect", "disease"]
side_effect:
  types: ["side effect", "adverse event", "adverse reaction"]
  nouns: ["side effect", "adverse effect", "adverse event", "adverse reaction", "unwanted effect",
    "side-effect", "adverse drug reaction", "undesirable effect", "untoward effect", "secondary effect",
    "ill effect", "adverse outcome", "negative effect", "aftereffect", "toxicity", "ADR", "unintended effect",
    "harmful reaction"]
  overlaps: ["symptom", "disease"]
anatomy:
  types: ["anatomy", "tissue", "organ", "body part"]
  nouns: ["tissue", "organ", "body part", "anatomical structure", "anatomy", "anatomical site", "body region",
    "anatomical entity", "part of the body/parts of the body", "body structure", "bodily structure",
    "anatomical region", "anatomical location", "body site", "bodily organ", "body area", "anatomical part",
    "area of the body/areas of the body"]
  overlaps: []
pathway:
  types: ["pathway", "biological pathway"]
  nouns: ["pathway", "biological pathway", "signaling pathway", "molecular pathway", "signalling pathway",
    "biochemical pathway", "cascade", "signaling cascade", "metabolic pathway", "biological route",
    "biochemical route", "molecular circuit", "cellular pathway"]
  overlaps: ["process"]
process:
  types: ["biological process", "process"]
  nouns: ["biological process", "process", "cellular process", "GO process", "physiological process",
    "biological mechanism", "life process", "bioprocess", "biological phenomenon/biological phenomena",
    "biological program"]
  overlaps: ["pathway"]
function:
  types: ["molecular function", "function"]
  nouns: ["molecular function", "function", "molecular activity", "biochemical function",
    "biochemical activity", "molecular role", "activity", "molecular capability", "GO function",
    "molecular task"]
  overlaps: []
component:
  types: ["cellular component", "cell component"]
  nouns: ["cellular component", "cell component", "cell compartment", "subcellular location",
    "cellular structure", "component", "part of the cell/parts of the cell", "organelle", "compartment",
    "subcellular structure", "cell part", "cellular constituent", "subcellular compartment",
    "cellular location", "cell structure"]
  overlaps: ["complex"]
drug_class:
  types: ["pharmacologic class", "drug class"]
  nouns: ["drug class", "pharmacologic class", "pharmacological class", "class", "drug family",
    "drug category", "class of drug/classes of drugs", "drug group", "medication class",
    "pharmacological group", "pharmacological category", "therapeutic class",
    "family of medicines/families of medicines"]
  overlaps: []
complex:
  types: ["complex", "protein complex"]
  nouns: ["complex", "protein complex", "molecular complex", "protein assembly", "macromolecular complex",
    "multiprotein complex", "molecular assembly", "molecular machine"]
  overlaps: ["component"]
genetic_disorder:
  types: ["genetic disorder", "mendelian disorder"]
  nouns: ["genetic disorder", "inherited disorder", "hereditary disease", "genetic condition",
    "Mendelian disorder", "genetic disease", "heritable disease", "hereditary condition", "inherited illness",
    "familial disorder", "monogenic disease", "hereditary ailment"]
  overlaps: ["disease"]
test:
  types: ["test", "diagnostic test", "procedure", "medical test", "lab test", "medical action"]
  nouns: ["test", "diagnostic test", "investigation", "examination", "diagnostic procedure", "assay", "exam",
    "screening test", "lab test"]
  overlaps: []
inheritance:
  types: ["inheritance", "mode of inheritance", "inheritance pattern"]
  nouns: ["inheritance pattern", "mode of inheritance/modes of inheritance", "inheritance",
    "pattern of inheritance/patterns of inheritance", "inheritance mode",
    "mode of transmission/modes of transmission"]
  overlaps: []
  short_names: ["recessive", "dominant", "X-linked", "autosomal recessive", "autosomal dominant",
    "X-linked recessive", "mitochondrial", "sex-linked"]
food:
  types: ["food", "foodstuff"]
  nouns: ["food", "foodstuff", "food item", "dietary item"]
  overlaps: []
organism:
  types: ["organism", "pathogen", "microbe"]
  nouns: ["organism", "pathogen", "microbe", "germ", "microorganism", "infectious agent", "bug",
    "infective agent", "causative organism"]
  overlaps: []
variant:
  types: ["variant", "mutation", "SNP"]
  nouns: ["variant", "mutation", "genetic variant", "polymorphism", "allele", "SNP", "genetic alteration",
    "sequence variant", "gene change"]
  overlaps: []
person:
  types: ["person", "individual"]
  nouns: ["person/people", "individual"]
  overlaps: []
film:
  types: ["film", "movie"]
  nouns: ["film", "movie", "picture"]
  overlaps: []
company:
  types: ["company", "organization", "business"]
  nouns: ["company", "firm", "business", "corporation"]
  overlaps: []
city:
  types: ["city", "town"]
  nouns: ["city", "town", "place"]
  overlaps: []
country:
  types: ["country", "nation"]
  nouns: ["country", "nation"]
  overlaps: []
river:
  types: ["river", "waterway"]
  nouns: ["river", "waterway"]
  overlaps: []
paper:
  types: ["paper", "article", "publication"]
  nouns: ["paper", "article", "publication", "study"]
  overlaps: []
journal:
  types: ["journal", "venue"]
  nouns: ["journal", "periodical", "venue"]
  overlaps: []
dish:
  types: ["recipe", "dish"]
  nouns: ["recipe", "dish", "meal"]
  overlaps: ["food"]
ingredient:
  types: ["ingredient"]
  nouns: ["ingredient", "item"]
  overlaps: ["food"]
