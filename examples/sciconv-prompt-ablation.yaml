# Does the wording of the agent's instructions decide the result? The built-in prompt against two paraphrases.
benchmark: sciconv
models: [google/gemini-2.5-pro]
user: anthropic/claude-sonnet-4-6
judge: google/gemini-2.5-pro
options:
  mode: [disambiguation, inconsistency]
  domain: science
limit: 40
promptFiles:
  - {}
  - guided: ../assets/sciconv/guided-checklist.txt
  - guided: ../assets/sciconv/guided-colleague.txt
