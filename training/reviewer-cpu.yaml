# The default recipe of `kgarev train-reviewer`. A copy needs only the keys that it changes.
# docs/training.md explains each.
minutes: 15
seed: 0
requires_gpu: false
relations: null # the IDs of those to judge; null for all
untuned_examples: 1500

split:
  held_out: 0.2
  max_edges: 10000
  negatives: 1500
  min_edges: 300
  calibration: 0.25
  report: 0.2

mistakes:
  each_kind: 1500
  answers: [] # files that `kgarev answer --deep --input FILE --output FILE` wrote

embeddings:
  model: complex # or transe, rotate
  folder: null # embeddings that PyKEEN saved, in place of training any
  dimensions: 64
  batch_size: 512
  negatives: 128
  learning_rate: null # the model's own
  n3: null
  max_epochs: 100
  patience: 2
  steps: null

tuning:
  model: null # a language model to tune on top of the graph score; the keys below need one
  layers: 4 # null for all
  weights: auto # or fp32, fp16, 4bit
  name_tokens: 6
  lora_rank: 8
  lora_modules: auto
  batch_size: 32
  learning_rate: 0.001
  max_epochs: 2
  validations: 8
  patience: 3
  accumulation: 1
  precision: auto
  gradient_checkpointing: false
  save_seconds: 45
  steps: null
  stop_after: null

acceptance:
  false_accepts: 0.05
  min_auroc: 0.65
