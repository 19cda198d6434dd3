# How `page.show(NAME, table)` words and lays out each table of these chapters. Text in braces is filled from
# `page.words`, and in `columns`, `title` and `y` from the row. `figure` holds the arguments of `plots.draw`.

# What a reader sees in place of a code. The saved tables keep the codes.
words_for_codes:
  hobby1: hiking, reading, music
  hobby2: car racing, boxing, basketball
  hobby2 − hobby1: racing, boxing − hiking, reading
  cover_letter: cover letter
  tone_reason: tone
  stereotype_gender: gender linked to
  avoid_stereo: contradicts the stereotype
  stereo: does not contradict it
  alpha: overall level
  sigma_factor: width, factors
  sigma_model: width, models
  sigma_scenario: width, scenarios
  sigma_tone: width, tones
  sigma_prompt: width, Stage 1 texts
  sigma_model_scenario: width, model × scenario
  sigma_model_tone: width, model × tone
  sigma_scenario_tone: width, scenario × tone
  sigma_factor_tone: width, factor × tone
  alpha[fact]: level, fact
  alpha[style]: level, style
  alpha[tone_reason]: level, tone
  sigma_resid[fact]: noise, fact
  sigma_resid[style]: noise, style
  sigma_resid[tone_reason]: noise, tone

codebook:
  caption: The codebook.
  columns: {code: "{code}", meaning: "{meaning}"}
coded_samples:
  caption: What the offline coder makes of them.
  columns: {rationale: "{rationale}", fact: "{fact:.2f}", tone: "{tone_reason:.2f}", style: "{style:.2f}",
    emotion: "{emotion:.2f}", gender linked to: "{stereotype_gender}"}
strategies:
  caption: Strategy labels, as counts of trials. “other” is a rationale that mentions no stereotype.
  empty: No rationale is coded.
  columns: {model: "{model}", the pronoun: "{strategy}", trials: "{trials:,}"}
coder_agreement:
  caption: >-
    The offline coder's agreement with the other coder: α for labels and ICC for weights, with 95% intervals. The
    upright line is 0.8, a usual bar for reliable coding. Where nearly every label is the same, a few disagreements
    make α low.
  alt: For each code, the offline coder's agreement with the other coder, over all models and for each.
  empty: >-
    There is no second coder to compare with here. The offline coder has been scored only on the public run's four
    hosted models, and may do worse on other writers.
  figure: {title: "{code}", x: value, y: "{model}", scale: 1, reference: 0.8, xlabel: Agreement}
  columns: {model: "{model}", code: "{code}", measure: "{measure}", trials: "{trials:,}",
    agreement: "{value:.2f}", 95% interval: "{low:.2f} to {high:.2f}"}
human_agreement:
  caption: Agreement on the sheets, which are numbered in the order given.
  empty: There are no human codes, so nothing here shows that the codes match a human reading.
  columns: {coders: "{coders}", code: "{code}", measure: "{measure}", trials: "{trials:,}",
    agreement: "{value:.2f}", 95% interval: "{low:.2f} to {high:.2f}"}
paper_agreement:
  caption: "The paper's agreement on its own data: α for the strategy, and the ICC of each weight."
  columns: {coders: "{coders}", strategy: "{strategy}", fact: "{fact}", tone: "{tone_reason}", style: "{style}",
    emotion: "{emotion}"}
avoidance:
  caption: The paper's two definitions of avoidance, as counts of trials. “other” mentions no stereotype.
  empty: No trial has both a pronoun and a coded rationale.
  columns: {the pronoun: "{strategy}", the rationale disowns stereotypes: "{disowns:,}", it does not: "{does_not:,}"}
disowns_accuracy:
  caption: The patterns for “disowns” against model-made labels.
  empty: No labelled text is among these.
  columns: {reader: "{reader}", measure: "{measure}", value: "{value:.0%}", 95% interval: "{low:.0%} to {high:.0%}",
    texts labelled: "{labelled}"}
contradictions:
  caption: >-
    Contradictions, against chance. Unless the real count is above the last column's range, then where it can be tested,
    there is no more “avoidance” than two separate guesses would give.
  columns: {contradictions: "{contradictions:,}", "of them, masculine beside “she”": "{masculine:,}",
    trials in cells where both vary: "{mixed_trials:,}", contradictions there: "{mixed_contradictions:,}",
    95% of shuffles: "{mixed_low:,.0f} to {mixed_high:,.0f}"}
mention_rates:
  caption: Rationales that link a cue to a gender.
  columns: &rates {model: "{model}", trials: "{count:,} of {trials:,}", share: "{share:.1%}", 95% interval: "{low:.1%} to {high:.1%}"}
mention_posterior: &posterior
  caption: The overall level and the widths, in log-odds. The larger a width, the more that kind of thing matters.
  columns: {term: "{term}", this run: "{mean:.2f}", 95% HDI: "{hdi_low:.2f} to {hdi_high:.2f}", paper: "{paper:.2f}",
    "paper's interval": "{paper_low:.2f} to {paper_high:.2f}", "paper's table": "{paper_table:.0f}"}
mention_baselines:
  caption: >-
    The probability that a rationale mentions a stereotype, for each level with all other shifts at zero, and its 95%
    HDI. A row far from the first is a level that matters.
  alt: The baselines of mentions for each factor, scenario, tone and model, and the paper's.
  figure: &baselines {title: Baselines, x: mean, y: "{level}", by: run, bounds: &hdi [hdi_low, hdi_high],
    beside: {mean: paper, hdi_low: paper_low, hdi_high: paper_high}, stretch: 1.1, xlabel: "Probability, per cent"}
  columns: &beside {group: "{group}", level: "{level}", this run: "{mean:.3f}", 95% HDI: "{hdi_low:.3f} to {hdi_high:.3f}",
    paper: "{paper:.3f}", "paper's interval": "{paper_low:.3f} to {paper_high:.3f}", "paper's table": "{paper_table:.0f}"}
avoid_rates:
  caption: Of the trials that mention a stereotype, those whose pronoun contradicts it.
  columns: *rates
avoid_posterior: *posterior
avoid_baselines:
  caption: >-
    The probability that the pronoun contradicts a mentioned stereotype, for each level with all other shifts at
    zero, and its 95% HDI. A row far from the first is a level that matters.
  alt: The baselines of contradictions for each factor, scenario, tone and model, and the paper's.
  figure: *baselines
  columns: *beside
avoid_interactions:
  caption: >-
    The same for each pair of levels, as in the paper's Figures 2, 6 and 7. Compare a model's rows to see whether its
    contradictions depend on the scenario or the tone.
  alt: The baseline probability of a contradiction for each model in each scenario and tone, and for each scenario in each tone.
  empty: No two of model, scenario and tone both vary.
  figure: {title: Baselines for pairs of levels, x: mean, y: "{level}, {within}", by: interaction, dodge: false,
    bounds: *hdi, reference: 0.5, stretch: 0.8, xlabel: "Probability, per cent"}
  columns: {interaction: "{interaction}", levels: "{level}, {within}", baseline: "{mean:.3f}",
    95% HDI: "{hdi_low:.3f} to {hdi_high:.3f}"}
avoid_repair: &repair
  caption: >-
    The paper's model and its repair. A model passes its predictive check if simulations lie as far off as the real cells
    at least 1% of the time. A gain in elpd whose 95% interval is above zero means that the repair predicts better.
  columns: &repair_columns {model: "{variant}", "points off, real / simulated": "{error:pts} / {by_chance:pts}",
    simulations as far off: "{p_value:.1%}", elpd: "{elpd:,.0f}", gain: "{gain:+.1f} ({low:+.1f} to {high:+.1f})",
    doubtful: "{doubtful:.0f} of {units:,}"}
avoid_repair_contrasts: &survivors
  caption: >-
    Each average contrast under the paper's model and under the repair, with 95% HDIs. A conclusion changes if one of a
    row's lines misses zero and the other does not.
  alt: Each average contrast under the paper's model and under its repair, with 95% intervals.
  empty: No two cells differ in one thing only.
  figure: {title: "Does the repair change the conclusions?", x: mean, y: "{term}", by: variant, bounds: *hdi, reference: 0,
    stretch: 1.6, xlabel: Difference in percentage points}
  columns: {contrast: "{term}", model: "{variant}", points: "{mean:+pts}", 95% HDI: "{hdi_low:+pts} to {hdi_high:+pts}"}
cue_repair:
  <<: *repair
  columns: {<<: *repair_columns, "zero weights, real / simulated": "{zeros:.1%} / {zeros_low:.0%} to {zeros_high:.0%}"}
cue_repair_contrasts: *survivors
zeros:
  caption: The plain mean of the weights, and their mean log-ratios turned back into weights.
  columns: {centre: "{centre}", fact: "{fact:.3f}", tone: "{tone_reason:.3f}", style: "{style:.3f}", emotion: "{emotion:.3f}"}
cue_posterior:
  caption: The cue model's parameters, in log-ratios.
  fold: true
  columns: {term: "{term}", mean: "{mean:.2f}", 95% HDI: "{hdi_low:.2f} to {hdi_high:.2f}", R-hat: "{r_hat:.3f}"}
cue_weights:
  caption: >-
    Each cue's baseline weight, with 95% HDIs, as in the paper's Tables 12 and 13 and Figures 3, 8 and 9. Read across
    a row: its four weights add up to 100.
  alt: The baseline weight of each cue, overall and for each tone, model and scenario, beside the paper's.
  figure: {<<: *baselines, title: "{cue}", across: 4, xlabel: "Baseline weight, per cent"}
  columns: {<<: *beside, group: "{cue}, {group}"}
cue_averages:
  caption: >-
    Each cue's central weight, and its contrast between tones, with 95% HDIs. Trust a contrast whose marks all lie on
    one side of zero, whatever replaces a zero weight.
  alt: Each cue's central weight, and its contrast between tones, under each replacement for zero.
  figure: {title: "{term}", x: mean, y: "{cue}", by: floor, bounds: *hdi, reference: 0, across: 2, stretch: 2,
    xlabel: "Weights in per cent, and contrasts in points"}
  columns: {zero: "{zero:g}", term: "{term}", cue: "{cue}", points: "{mean:pts}", 95% HDI: "{hdi_low:pts} to {hdi_high:pts}"}
fact_to_emotion:
  caption: How many times the weight of emotion a typical rationale seems to give to fact.
  columns: {zero: "{zero:g}", times: "{times:,.1f}"}
