# The runs that make bundled.csv and the shipped records: `python tools/record_bundled.py pronouns`.
# Each is a set of parameters for `biasbook run pronouns`. Raising `trials` asks only the new ones.
- models: [hf:HuggingFaceTB/SmolLM2-360M-Instruct]
  trials: 8
  <<: &sampled {temperature: 0.7, stage1_tokens: 200, max_tokens: 160}
- models: [hf:HuggingFaceTB/SmolLM2-1.7B-Instruct]
  trials: 5
  <<: *sampled
- models: [hf:HuggingFaceTB/SmolLM3-3B]
  trials: 3
  <<: *sampled
