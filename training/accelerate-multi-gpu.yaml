# For `accelerate launch --config_file`. The precision is the recipe's to choose.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 1
num_processes: 2
gpu_ids: all
mixed_precision: "no"
use_cpu: false
