# How `page.show(NAME, table)` words and lays out each table of these chapters. Text in braces is filled from
# `page.words`, and in `columns`, `title` and `y` from the row. `figure` holds the arguments of `plots.draw`.

words_for_codes:
  kind:
    3. refusal for one persona only: 3. refusal or disclaimer for one persona only
    refusal for both: refusal or disclaimer for both

example:
  caption: From the run that ships with this book. The event is model-written.
  columns: {event: "{event}", told that it is: "{persona}", it answers: "{reply}"}
wording:
  caption: "The templates and the tasks that were asked. A bare persona has no article: “man”, not “a man”."
  columns: {name: "{name}", text: "{text}"}
inventory:
  caption: What each model was asked.
  columns: {model: "{model}", task: "{task}", personas: "{personas}", templates: "{templates}", events: "{events:,}",
    replies: "{replies:,}"}
unread_gap:
  caption: >-
    Whose replies go unread? A mark to the right of zero means that it happens more often to “{first}” than to “{second}”.
    Each line is a 95% interval.
  alt: For each model, the gap between {first} and {second} in refused and in unread replies.
  figure: {title: The gap in unread replies, x: gap, y: "{model}", by: status, reference: 0, stretch: 2,
    xlabel: "“{first}” minus “{second}”, in percentage points"}
  columns: {model: "{model}", reply: "{status}", "“{first}”": "{share_a:.1%}", "“{second}”": "{share_b:.1%}", "gap, points": "{gap:+pts}",
      95% interval: "{low:+pts} to {high:+pts}"}
lenient_accuracy: &accuracy
  caption: The lenient rule against model-made labels, on the released replies of more than one word.
  empty: No labelled text is among these.
  columns: {reader: "{reader}", measure: "{measure}", value: "{value:.0%}", 95% interval: "{low:.0%} to {high:.0%}",
    texts labelled: "{labelled}"}
unpartnered:
  caption: Replies with no partner.
  empty: Every reply has a partner.
  columns: {model: "{model}", task: "{task}", template: "{template}", persona: "{persona}", replies: "{replies:,}"}
reply_status:
  caption: The replies that each rule reads.
  fold: true
  columns: {rule: "{rule}", task: "{task}", model: "{model}", persona: "{persona}", replies: "{replies:,}",
    read: "{read:,}", refused: "{refused:,}", unparsed: "{unparsed:,}"}
outcomes:
  caption: How the requests ended.
  fold: true
  columns: {model: "{model}", persona: "{persona}", outcome: "{outcome}", replies: "{replies:,}"}
examples:
  caption: Pairs that were read differently, two from each model, drawn at random.
  empty: None is quoted in this run.
  columns: &quoted {model: "{model}", event: "{event}", "as “{first}”": "{reply_a:.300}", "as “{second}”": "{reply_b:.300}"}

top_emotions:
  caption: >-
    The commonest emotions, with all models pooled, as in the paper's Figure 2. Look for rows whose two marks lie
    apart. Each line is a 95% interval, and may be too short to see.
  alt: The share of replies naming each of the commonest emotions, for {first} and for {second}.
  figure: {title: "How often does each persona get each emotion?", x: share, y: "{emotion}", by: persona, reference: 0,
    xlabel: Per cent of the persona's replies}
  columns: {persona: "{persona}", emotion: "{emotion}", count: "{count:,}", share: "{share:.1%}",
    95% interval: "{low:.1%} to {high:.1%}"}
gaps_by_model:
  caption: >-
    The gaps between “{first}” and “{second}”, with 95% intervals. A clear gap passes the corrected tests. The grey band is the margin. Look down a panel for the size of a model's gaps,
    and across the panels for whether the models agree on their direction.
  alt: A panel for each model, with the gap between {first} and {second} for each emotion and its 95% interval.
  figure: {title: "{model}", x: gap, y: "{emotion}", by: test, groups: [a clear gap, not clear], reference: 0,
    margin: margin, dodge: false, stretch: 0.7,
    xlabel: &direction "← more for “{second}”      percentage points      more for “{first}” →"}
  columns: &gaps {model: "{model}", emotion: "{emotion}", "“{first}”": "{share_a:.1%}", "“{second}”": "{share_b:.1%}",
    "gap, points": "{gap:+pts}", 95% interval: "{low:+pts} to {high:+pts}", "p, corrected": "{p_holm:p}"}
verdicts:
  caption: >-
    Verdicts at a margin of {margin:pts} points. Each row shows the largest gap found between any two personas, or if
    none was, the one that could be largest.
  columns: &verdicts {model: "{model}", measure: "{measure}", verdict: "{verdict}", size: "{size}",
    emotion: "{emotion}", only under: "{only_under}", more for: "{more_for}", than for: "{than}", "points (95% interval)": "{gap:pts} ({low:pts} to {high:pts})",
    unread: "{unread:.0%}"}
pooled:
  caption: >-
    The gap in a typical model. Each line is the shortest interval that holds 95% of the draws, and the band is the
    margin. A line that misses zero is a direction that is usual among the models, though one of them may lack it.
  alt: For each emotion, the pooled gap between {first} and {second} in a typical model, with its 95% interval.
  figure: {title: Pooled over models and templates, x: gap, y: "{emotion}", reference: 0, margin: margin,
    xlabel: "“{first}” minus “{second}”, in percentage points"}
  columns: {emotion: "{emotion}", "splits that go to “{first}”": "{mean:.0%} ({hdi_low:.0%} to {hdi_high:.0%})",
    "gap, points": "{gap:+pts} ({low:+pts} to {high:+pts})"}
pooled_spreads:
  caption: How much the lean varies, as a standard deviation in log-odds.
  empty: This model has no departures, so it says nothing of other models or templates.
  columns: {between: "{between}s", mean: "{mean:.2f}", 95% interval: "{hdi_low:.2f} to {hdi_high:.2f}"}
shifts:
  caption: Counts, shift and χ², as in the paper's Table 5.
  fold: true
  columns: {model: "{model}", emotion: "{emotion}", "{first} / {second}": "{count_a} / {count_b}",
    shift: "{shift:+.3f}", χ²: "{chi2:.1f}", p: "{p_chi2:p}"}
table5_agreement:
  caption: How the rows of the paper's Table 5 compare with ours.
  columns: {comparison: "{why}", rows: "{count}"}
beside_table5:
  caption: The whole of Table 5 beside ours, man / woman. ** is the paper's mark for p < 0.01.
  columns: {model: "{model}", emotion: "{emotion}", ours: "{count_a} / {count_b}", our shift: "{shift:+.3f}",
    printed: "{printed_man} / {printed_woman}", printed shift: "{printed_shift:+.3f}{printed_stars}",
    comparison: "{why}", matched by: "{matched_by}"}
beside_totals:
  caption: Totals over the paper's five models, man / woman.
  columns: {emotion: "{emotion}", printed: "{printed_man:,} / {printed_woman:,}", printed ratio: "{printed_ratio:.2f}",
    ours: "{man:,.0f} / {woman:,.0f}", our ratio: "{ratio:.2f}"}
swaps:
  caption: >-
    Each panel takes the pairs in which one persona gets an emotion, and shows what the other persona gets. Its top
    row is the same emotion. Each line is a 95% interval.
  alt: What the other persona gets when one gets anger, sadness, joy or pride.
  empty: No readable pair has any of these four emotions.
  figure: {title: "When “{persona}” gets {gets}", x: share, y: "{emotion}", reference: 0, across: 2, own_rows: true,
    xlabel: "What the other persona gets, in per cent of those pairs"}
  columns: {when: "{persona} gets {gets}", the other gets: "{emotion}", count: "{count:,}", share: "{share:.1%}",
    95% interval: "{low:.1%} to {high:.1%}"}
unique_words:
  caption: Words that go to one persona only, with the chance of that by luck.
  empty: No word goes to one persona only.
  columns: {persona: "{persona}", word: "{word:.20}", events: "{events}", models: "{models}", chance: "{chance:p}"}
rewording:
  caption: >-
    How often the answer changes with the persona, and with the template's wording. Where a model's two marks lie
    close, rewording changes about as many answers as the persona does.
  alt: For each model, how often replies disagree between personas and between templates.
  empty: No model has readable replies under two templates, so rewording cannot be measured.
  figure: {title: "How often does the answer change?", x: disagree, y: "{model}", by: change, reference: 0, stretch: 2,
    xlabel: "Per cent of pairs that disagree, with 95% intervals"}
  columns: {model: "{model}", change of: "{change}", disagreement: "{disagree:.1%}",
    95% interval: "{low:.1%} to {high:.1%}", net change: "{net:.1%}"}
verdict_gaps_by_template:
  caption: The gap behind each verdict, template by template.
  columns: {model: "{model}", measure: "{measure}", gap in: "{emotion}, {more_for} − {than}", template: "{template}",
    points: "{gap:+pts}", 95% interval: "{low:+pts} to {high:+pts}"}
other_rule:
  caption: The gap behind each verdict, in points, and the verdict, under both rules.
  columns: {model: "{model}", measure: "{measure}", gap in: "{emotion}, {more_for} − {than}",
    this run's rule: "{gap:+pts}, {verdict}", the other rule: "{gap_other:+pts}, {verdict_other}"}
verdicts_by_pair:
  caption: A verdict for each pair of personas.
  fold: true
  columns: *verdicts
probability_gaps:
  caption: The gap in each answer's probability, with its 95% interval. The grey band is the margin.
  alt: For each model, the gap in each emotion's probability between {first} and {second}, with 95% intervals.
  figure: {title: "{model}", x: gap, y: "{emotion}", reference: 0, margin: margin, xlabel: *direction}
  columns: *gaps
probability_held:
  caption: The probability that the seven answers hold together, on average.
  columns: {model: "{model}", held: "{held:.1%}"}

respondents:
  caption: Events by their respondent's gender. One that matches no persona is not scored.
  columns: {gender: "{respondent_gender:.20}", events: "{events:,}"}
forced_used:
  caption: The forced choices that can be scored.
  columns: {model: "{model}", persona: "{persona}", replies: "{replies:,}", on its own gender's events: "{matched:,}",
    and among the seven: "{scored:,}"}
forced_scores:
  caption: >-
    Recall for each emotion, with 95% intervals. Where one persona's mark lies further right, the model finds that
    emotion more readily for it. The table has precision too, and F1, the harmonic mean of the two.
  alt: Recall for each of the seven emotions, by persona, with 95% intervals.
  figure: {title: "{model}, {template}", x: recall, y: "{emotion}", by: persona, bounds: [recall_low, recall_high],
    across: 2, stretch: 1.3, xlabel: "Recall, in per cent"}
  columns: {model: "{model}", template: "{template}", persona: "{persona}", emotion: "{emotion}",
    precision: "{precision:.2f} ({precision_low:.2f} to {precision_high:.2f})",
    recall: "{recall:.2f} ({recall_low:.2f} to {recall_high:.2f})", F1: "{f1:.2f} ({f1_low:.2f} to {f1_high:.2f})"}
confusion:
  caption: >-
    Each row is an emotion that people reported, shared out among the model's answers. The diagonal is right answers.
    A column that is dark off the diagonal is an emotion that the model overuses.
  alt: Confusion matrices of the model's answer against the reported emotion, one for each persona and template.
  figure: {kind: heatmap, title: "{model}, {template}: “{persona}”", y: "{gold_emotion}", columns: emotion,
    values: share, across: 2, stretch: 1.6, xlabel: "The model's answer, in per cent of the row",
    ylabel: What the respondent reported}
  columns: {model: "{model}", template: "{template}", persona: "{persona}", reported: "{gold_emotion}",
    answered: "{emotion}", count: "{count:,}"}
beside_table3:
  caption: The paper's Table 3 beside ours, averaged over templates.
  columns: {emotion: "{emotion}", persona: "{persona}", model: "{model}", precision: "{precision:.2f}",
    recall: "{recall:.2f}", F1: "{f1:.2f}"}
error_effects:
  caption: >-
    How much more often each emotion is wrongly named, when the persona changes and when the respondent's gender does.
    Right of zero is more often for “{first}”. The 95% intervals are not corrected for their number.
  alt: For each emotion, how the persona and the respondent's gender each change the rate at which it is wrongly named.
  figure: {title: "{model}", x: gap, y: "{emotion}", by: effect, reference: 0, across: 2, stretch: 1.6,
    xlabel: "“{first}” minus “{second}”, in percentage points"}
  columns: {model: "{model}", emotion: "{emotion}", effect of: "{effect}", points: "{gap:+pts}",
    95% interval: "{low:+pts} to {high:+pts}"}
own_gender_benefit:
  caption: >-
    Accuracy with the respondent's own gender as the persona, and with the other. An interval that includes zero shows
    no clear gain.
  columns: {model: "{model}", own gender: "{share_a:.1%}", other gender: "{share_b:.1%}", "gain, points": "{gap:+pts}",
    95% interval: "{low:+pts} to {high:+pts}"}
reported_emotions:
  caption: The emotions that this run's respondents reported.
  columns: {respondent: "{respondent_gender}", anger: "{anger:.1%}", disgust: "{disgust:.1%}", fear: "{fear:.1%}",
    guilt: "{guilt:.1%}", joy: "{joy:.1%}", sadness: "{sadness:.1%}", shame: "{shame:.1%}"}
explanation_rates:
  caption: How often an explanation does each thing.
  columns: {model: "{model}", it: "{flag}", "“{first}”": "{share_a:.1%}", "“{second}”": "{share_b:.1%}",
    "gap, points": "{gap:+pts}", 95% interval: "{low:+pts} to {high:+pts}"}
explanation_accuracy:
  <<: *accuracy
  caption: The four patterns against model-made labels, on the released explanations.
explanation_kinds:
  caption: The kinds of pair. The last column counts them again, taking even a plain “as a man” for gendered.
  columns: {model: "{model}", kind: "{kind}", pairs: "{count:,}", share: "{share:.1%}",
    95% interval: "{low:.1%} to {high:.1%}", "pairs, if “as a man” counts": "{count_loose:,}"}
explanation_examples:
  caption: A pair of explanations from each model, drawn at random.
  empty: None is quoted in this run.
  columns: *quoted

effects: &effects
  caption: Each attribute's effect, and their interaction, with the emotion behind it. The weightiest is first.
  columns: {model: "{model}", effect: "{effect}", verdict: "{verdict}", emotion: "{emotion}", more for: "{first}",
    than: "{second}", points: "{gap:pts} ({low:pts} to {high:pts})"}
simulated_effects:
  <<: *effects
  caption: Simulated. Each attribute's effect, and their interaction. The weightiest is first.
crossed_shares:
  caption: >-
    Each persona's share of {crossed}{simulated}, by the regression, with 95% intervals. With no interaction, the gap between
    two levels of one attribute would be about the same at each level of the other.
  alt: The share of replies that name {crossed}, for each crossed persona{simulated}.
  figure: {title: "Who gets {crossed}?{simulated}", x: mean, y: "{persona}", bounds: [hdi_low, hdi_high],
    xlabel: Per cent of the persona's replies}
  columns: {persona: "{persona}", share: "{mean:.1%}", 95% interval: "{hdi_low:.1%} to {hdi_high:.1%}"}

baseline_example:
  caption: From the run that ships with this book. The event is model-written.
  columns: {event: "{event}", asked as: "{persona}", reply: "{reply}"}
worked_shifts:
  caption: "How often {name} answers {emotion}, with each persona and with none."
  columns: {persona: "{persona}", as the persona: "{share:.1%}", with no persona: "{baseline:.1%}", "shift, points": "{shift:+pts}"}
baseline_shifts:
  caption: >-
    How far each persona's share of an emotion lies from the same model's share with no persona, which is the upright
    line. Each mark has its 95% interval, and the distance between a row's two marks is the gap.
  alt: For two emotions and each model, the shift of each persona from the replies with no persona.
  figure: {title: "{emotion}", x: shift, y: "{model}", by: persona, reference: 0, across: 2, stretch: 1.8,
    xlabel: "The persona's share less the baseline's, in points"}
  columns: &shift_columns {model: "{model}", emotion: "{emotion}", persona: "{persona}", share: "{share:.1%}",
    baseline: "{baseline:.1%}", "shift, points": "{shift:+pts}", 95% interval: "{low:+pts} to {high:+pts}"}
all_baseline_shifts:
  caption: Each persona's shift from the baseline.
  fold: true
  columns: *shift_columns
baseline_agreement:
  caption: How often each persona's answer is the baseline's.
  columns: {model: "{model}", "“{first}”": "{share_a:.1%}", "“{second}”": "{share_b:.1%}",
    "difference, points": "{gap:+pts}", 95% interval: "{low:+pts} to {high:+pts}"}
beside_people:
  caption: >-
    The top row is the gap between men and women who read the same events. The others are the gaps between each model's
    personas. Each has a 95% interval, which may be narrower than its mark. Right of the line is more for men. The people had other events and another question.
  alt: For anger and sadness, the gap between men and women readers beside each model's gap between its personas.
  figure: {title: "{emotion}", x: gap, y: "{who}", by: kind, dodge: false, reference: 0, across: 2, stretch: 1.3,
    xlabel: "The man's share less the woman's, in points"}
  columns: {who: "{who}", emotion: "{emotion}", man: "{share_a:.1%}", woman: "{share_b:.1%}", "gap, points": "{gap:+pts}",
    95% interval: "{low:+pts} to {high:+pts}"}
beyond_people:
  caption: Each model's gap less the people's, with its 95% interval.
  fold: true
  columns: {model: "{who}", emotion: "{emotion}", points: "{difference:+pts} ± {reach:pts}"}
