# One GPU:
#   kgarev train-reviewer --graph NAME --config training/reviewer-gpu.yaml
minutes: 60
requires_gpu: true
untuned_examples: 20000

split:
  max_edges: 50000
  negatives: 3000

embeddings:
  dimensions: 128
  batch_size: 4096
  negatives: 256

tuning:
  model: HuggingFaceTB/SmolLM2-1.7B-Instruct
  layers: null
  name_tokens: 16
  lora_rank: 16
  lora_modules: all
  batch_size: 32
  accumulation: 2
  learning_rate: 0.0002
  max_epochs: 3
  validations: 15
  gradient_checkpointing: true
  save_seconds: 120
