# The defaults of `kgarev train-reviewer --deep`, for a CPU. docs/deep-reviewer.md explains each key.
minutes: 90
edges: 320
unsure: [0.3, 0.95]

text:
  definition_words: 0
  paths: 1

tuning:
  model: HuggingFaceTB/SmolLM3-3B
  tuned_layers: 2
  lora_rank: 8
  batch_size: 16
  learning_rate: 0.0003
  max_epochs: 2
