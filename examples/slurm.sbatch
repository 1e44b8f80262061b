#!/bin/bash
# Makes the attempts of slurm.yaml on nodes with no internet. It has not been run on a real cluster.
# docs/clusters.md says what to fetch first. Submit it from the folder that holds slurm.yaml, and again to go on.
#SBATCH --job-name=sciassay
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=2
#SBATCH --cpus-per-task=16
#SBATCH --mem=128G
#SBATCH --time=08:00:00
set -euo pipefail

export HF_HUB_OFFLINE=1
SCIASSAY_QUEUE_PASSWORD=$(openssl rand -hex 24)
export SCIASSAY_QUEUE_PASSWORD
port=$((20000 + SLURM_JOB_ID % 10000))
export QUEUE="redis://$(hostname):$port"
trap 'kill $(jobs -p) 2>/dev/null' EXIT

# Given on standard input, the password stays out of the list of processes.
redis-server - <<CONFIGURATION &
port $port
requirepass $SCIASSAY_QUEUE_PASSWORD
save ""
CONFIGURATION

# On each node: the tested model, the simulated user and a worker, which waits while the models load.
srun --kill-on-bad-exit=0 bash -c '
  IFS=, read -r first second _ <<<"$CUDA_VISIBLE_DEVICES"
  CUDA_VISIBLE_DEVICES=$first vllm serve Qwen/Qwen3-32B --host 127.0.0.1 --port 8000 --max-model-len 32768 &
  CUDA_VISIBLE_DEVICES=$second vllm serve Qwen/Qwen2.5-32B-Instruct --host 127.0.0.1 --port 8001 --max-model-len 16384 &
  sciassay worker --queue "$QUEUE" --concurrency 32 --max-idle 600
' &

sciassay run slurm.yaml --queue "$QUEUE" --concurrency $((32 * SLURM_JOB_NUM_NODES)) --no-score
