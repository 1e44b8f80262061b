# Does the simulated user decide the result? One agent questions three, on the same 80 cases.
benchmark: sciconv
models: [google/gemini-2.5-pro]
user: [anthropic/claude-sonnet-4-6, openai/gpt-5.2, google/gemini-2.5-pro]
judge: google/gemini-2.5-pro
options:
  mode: [disambiguation, inconsistency]
  domain: science
limit: 40
