# Types and verbs with no wording of their own. They are mixed at random into invented schemas, so that the model
# learns to take an unfamiliar word from its prompt. Model-written. {} is the tail's type.
types: [cell type, metabolite, biomarker, exposure, receptor, hormone, vaccine, toxin, plant, nutrient, allergen,
  antibody, cell line, domain, reaction, device, specialty, trial, cohort, strain, transcript, lipid, vector, host,
  herb, syndrome group, risk group, assay, scan, surgery, region, sample, mineral, channel, promoter, pigment]
verbs: [secretes, modulates, encodes, requires, precedes, produces, degrades, prevents, worsens, measures, converts,
  infects, transmits, supplies, innervates, recognizes, cleaves, absorbs, stores, replaces, predicts, damages,
  protects, recruits, silences, enrolls, stains, tolerates, resists, depletes, derives from, reacts with, depends on,
  competes with, develops into, is found in, is tested in, is made from, co-occurs with, "has {}", "has {}", "has {}",
  "uses {}", "yields {}", "lists {}", "has main {}", has cofactor, has product, has marker, has source]
