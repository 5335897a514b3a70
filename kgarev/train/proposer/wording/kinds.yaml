# Kinds of thing: what a schema calls each, what people call it, and which kinds share names.
# Model-written. A noun with an irregular plural is given as singular/plural.
drug:
  types: ["compound", "drug", "chemical", "medication", "small molecule"]
  nouns: ["drug", "medication", "medicine", "compound", "agent", "chemical", "substance", "molecule",
    "pharmaceutical", "med", "chemical compound"]
  overlaps: []
disease:
  types: ["disease", "disorder", "condition"]
  nouns: ["disease", "disorder", "condition", "illness", "medical condition", "ailment", "syndrome",
    "pathology", "diagnosis/diagnoses", "health problem"]
  overlaps: ["symptom", "side_effect", "genetic_disorder"]
gene:
  types: ["gene", "protein", "gene or protein"]
  nouns: ["gene", "protein", "gene product", "human gene"]
  overlaps: []
symptom:
  types: ["symptom", "phenotype", "finding"]
  nouns: ["symptom", "phenotype", "sign", "finding", "clinical feature", "manifestation", "feature",
    "clinical sign", "abnormality", "complaint", "phenotypic feature"]
  overlaps: ["side_effect", "disease"]
side_effect:
  types: ["side effect", "adverse event", "adverse reaction"]
  nouns: ["side effect", "adverse effect", "adverse event", "adverse reaction", "unwanted effect",
    "side-effect", "adverse drug reaction"]
  overlaps: ["symptom", "disease"]
anatomy:
  types: ["anatomy", "tissue", "organ", "body part"]
  nouns: ["tissue", "organ", "body part", "anatomical structure", "anatomy", "anatomical site", "body region",
    "anatomical entity", "part of the body/parts of the body"]
  overlaps: []
pathway:
  types: ["pathway", "biological pathway"]
  nouns: ["pathway", "biological pathway", "signaling pathway", "molecular pathway", "signalling pathway",
    "biochemical pathway"]
  overlaps: ["process"]
process:
  types: ["biological process", "process"]
  nouns: ["biological process", "process", "cellular process", "GO process"]
  overlaps: ["pathway"]
function:
  types: ["molecular function", "function"]
  nouns: ["molecular function", "function", "molecular activity", "biochemical function"]
  overlaps: []
component:
  types: ["cellular component", "cell component"]
  nouns: ["cellular component", "cell component", "cell compartment", "subcellular location",
    "cellular structure", "component", "part of the cell/parts of the cell"]
  overlaps: ["complex"]
drug_class:
  types: ["pharmacologic class", "drug class"]
  nouns: ["drug class", "pharmacologic class", "pharmacological class", "class", "drug family",
    "drug category", "class of drug/classes of drugs"]
  overlaps: []
complex:
  types: ["complex", "protein complex"]
  nouns: ["complex", "protein complex", "molecular complex", "protein assembly"]
  overlaps: ["component"]
genetic_disorder:
  types: ["genetic disorder", "mendelian disorder"]
  nouns: ["genetic disorder", "inherited disorder", "hereditary disease", "genetic condition",
    "Mendelian disorder", "genetic disease"]
  overlaps: ["disease"]
test:
  types: ["test", "diagnostic test", "procedure"]
  nouns: ["test", "diagnostic test", "investigation", "examination", "diagnostic procedure"]
  overlaps: []
food:
  types: ["food", "foodstuff"]
  nouns: ["food", "foodstuff", "food item", "dietary item"]
  overlaps: []
organism:
  types: ["organism", "pathogen", "microbe"]
  nouns: ["organism", "pathogen", "microbe", "germ", "microorganism", "infectious agent"]
  overlaps: []
variant:
  types: ["variant", "mutation", "SNP"]
  nouns: ["variant", "mutation", "genetic variant", "polymorphism", "allele", "SNP"]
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
