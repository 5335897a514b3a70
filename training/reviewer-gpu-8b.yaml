# An 8B model in 4 bits, for one GPU of 24 GB. It needs `pip install bitsandbytes`.
#   kgarev train-reviewer --graph NAME --config training/reviewer-gpu-8b.yaml --dry-run
minutes: 180
requires_gpu: true
untuned_examples: 10000

split:
  max_edges: 20000
  negatives: 3000

embeddings:
  dimensions: 128
  batch_size: 4096
  negatives: 256

tuning:
  model: Qwen/Qwen3-8B
  layers: null
  weights: 4bit
  name_tokens: 16
  lora_rank: 16
  lora_modules: all
  batch_size: 32
  accumulation: 2
  learning_rate: 0.0002
  max_epochs: 2
  validations: 15
  gradient_checkpointing: true
  save_seconds: 120
