# Two processes on the CPU, to try a launch without GPUs. Set KGAREV_DEVICE=cpu where there is one.
# MULTI_GPU selects torch's own launcher, whereas MULTI_CPU would need MPI. The processes then use gloo.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 1
num_processes: 2
mixed_precision: "no"
use_cpu: false
