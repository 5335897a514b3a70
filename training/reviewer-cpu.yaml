# The default recipe of `kgarev train-reviewer`. A copy needs only the keys that it changes.
# docs/reviewer.md explains each.
minutes: 15
seed: 0
relations: null # the IDs of those to judge; null for all

split:
  held_out: 0.15
  max_edges: 5000
  min_edges: 300
  calibration: 0.25
  report: 0.2

embeddings:
  dimensions: 64
  batch_size: 256
  negatives: 256
  learning_rate: 0.15
  n3: 0.02
  max_epochs: 40

tuning:
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  layers: 4 # of 30; null for all
  name_tokens: 6
  lora_rank: 8
  lora_modules: [q_proj, v_proj]
  batch_size: 32
  learning_rate: 0.001
  max_epochs: 2

acceptance:
  false_accepts: 0.05
  min_auroc: 0.65
