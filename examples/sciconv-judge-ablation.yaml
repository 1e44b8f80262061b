# Does the judge decide the result? Three judges score the same 80 dialogues, which are paid for once.
# `sciassay score RUN --judge OTHER` does the same for a run that you already have.
benchmark: sciconv
models: [google/gemini-2.5-pro]
user: anthropic/claude-sonnet-4-6
judge: [google/gemini-2.5-pro, openai/gpt-5.2, anthropic/claude-sonnet-4-6]
options:
  mode: [disambiguation, inconsistency]
  domain: science
limit: 40
