# One GPU, after the graph's quick reviewer is trained:
#   kgarev train-reviewer --deep --graph NAME --config training/deep-gpu.yaml
minutes: 120
requires_gpu: true
edges: 4000
unsure: [0.05, 0.95]

text:
  definition_words: 20
  paths: 3

tuning:
  tuned_layers: null
  lora_rank: 8
  lora_modules: auto
  batch_size: 16
  accumulation: 2
  learning_rate: 0.0002
  max_epochs: 2
  validations: 10
  gradient_checkpointing: true
  save_seconds: 120
