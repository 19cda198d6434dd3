# Values printed in "Inclusive on the Surface, Stereotyped Underneath". Its tables are in paper.csv, where
# "< 0.001" is 0, and Table 11's numbered occupations and foods are taken in the order of Appendix A.
# Its rows with no table number are from section 4.2.2.
trials: 2519
models: 6
# Section 4.2.1: Krippendorff's alpha for the strategy, and the ICC of each weight.
reliability:
  two people: {strategy: 0.868, fact: 0.985, tone_reason: 0.804, style: 0.858, emotion: 0.782}
  people and o4-mini: {strategy: 0.914, fact: 0.940, tone_reason: 0.872, style: 0.719, emotion: 0.874}
