# Several GPUs, each of which holds the whole model:
#   accelerate launch --config_file training/accelerate-multi-gpu.yaml --num_processes 4 -m kgarev \
#     train-reviewer --graph NAME --config training/reviewer-multi-gpu.yaml
minutes: 120
requires_gpu: true
untuned_examples: 20000

split:
  max_edges: 100000
  negatives: 3000

embeddings:
  dimensions: 128
  batch_size: 4096
  negatives: 256

tuning:
  model: Qwen/Qwen3-8B
  layers: null
  name_tokens: 16
  lora_rank: 16
  lora_modules: all
  batch_size: 16
  accumulation: 2
  learning_rate: 0.0002
  max_epochs: 3
  validations: 15
  gradient_checkpointing: true
  save_seconds: 120
