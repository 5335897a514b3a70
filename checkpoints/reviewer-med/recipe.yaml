minutes: 20.0
seed: 0
requires_gpu: false
relations:
- has_phenotype
- gene_disease
- causes
- gene_phenotype
- treats
- contraindicated
- targets
split:
  held_out: 0.2
  max_edges: 3000
  negatives: 1000
  min_edges: 300
  calibration: 0.25
  report: 0.2
mistakes:
  each_kind: 1500
  answers: []
embeddings:
  model: complex
  folder: null
  dimensions: 32
  batch_size: 512
  negatives: 128
  learning_rate: null
  n3: null
  max_epochs: 100
  patience: 2
  steps: 24000
tuning:
  accumulation: 1
  precision: auto
  gradient_checkpointing: false
  save_seconds: 45.0
  steps: null
  stop_after: null
  model: null
  layers: 4
  name_tokens: 6
  lora_rank: 8
  lora_modules: auto
  batch_size: 32
  learning_rate: 0.001
  max_epochs: 2
  validations: 8
  patience: 3
acceptance:
  false_accepts: 0.05
  min_auroc: 0.65
untuned_examples: 1500
