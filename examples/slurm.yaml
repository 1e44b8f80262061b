# The run of slurm.sbatch. Every node serves both models, so each worker calls its own node.
benchmark: sciconv
name: cluster
data: released
models:
  - name: vllm/Qwen/Qwen3-32B
    baseUrl: http://127.0.0.1:8000/v1
    endpointId: cluster-tested
user:
  name: vllm/Qwen/Qwen2.5-32B-Instruct
  baseUrl: http://127.0.0.1:8001/v1
  endpointId: cluster-user
judge: openai/gpt-5.4
