minutes: 15.0
seed: 0
requires_gpu: false
relations: null
split:
  held_out: 0.2
  max_edges: 10000
  negatives: 1500
  min_edges: 300
  calibration: 0.25
  report: 0.2
embeddings:
  model: complex
  folder: null
  dimensions: 64
  batch_size: 512
  negatives: 128
  learning_rate: null
  n3: null
  max_epochs: 100
  patience: 2
  steps: 25375
tuning:
  accumulation: 1
  precision: auto
  gradient_checkpointing: false
  save_seconds: 45.0
  steps: 220
  stop_after: 112
  model: HuggingFaceTB/SmolLM2-135M-Instruct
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
