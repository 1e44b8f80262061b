# The whole pipeline on your own processor, with one small model in all three roles. It is far too small to be a judge.
benchmark: sciconv
models:
  - &speaker
    name: local/HuggingFaceTB/SmolLM2-135M-Instruct:Q8_0
    maxTokens: 256
    # One paragraph a reply. Left alone, this model runs on until it is cut off, and no dialogue begins.
    stop: ["\n\n"]
user: *speaker
judge: { name: local/HuggingFaceTB/SmolLM2-135M-Instruct:Q8_0, maxTokens: 256 }
options:
  mode: [disambiguation, inconsistency]
  maxTurns: 2
limit: 3
