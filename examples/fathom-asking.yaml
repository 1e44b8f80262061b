# Where does a model lose accuracy: by not asking, by asking badly, or in the analysis?
# It runs on the synthetic starter ocean. Add `data: released` for FATHOM's own questions.
benchmark: fathom
models: [openai/gpt-5.4]
user: deepseek/deepseek-v4-pro
options:
  setting: [spontaneous, direct, disclosed]
  level: [2, 3]
  maxTerms: 3
limit: 30
