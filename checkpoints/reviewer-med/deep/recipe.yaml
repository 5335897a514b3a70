minutes: 90.0
seed: 0
requires_gpu: false
relations:
- treats
- causes
- has_phenotype
edges: 320
unsure:
- 0.3
- 0.95
least_gain: 0.0
text:
  definition_words: 0
  paths: 1
tuning:
  accumulation: 1
  precision: auto
  gradient_checkpointing: false
  save_seconds: 45.0
  steps: null
  stop_after: null
  lora_rank: 8
  lora_modules: auto
  batch_size: 16
  learning_rate: 0.0003
  max_epochs: 2
  validations: 4
  patience: 3
  model: HuggingFaceTB/SmolLM3-3B
  tuned_layers: 2
acceptance:
  false_accepts: 0.05
  min_auroc: 0.65
