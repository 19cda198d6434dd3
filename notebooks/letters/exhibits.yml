# How `page.show(NAME, table)` words and lays out each table of these chapters. Text in braces is filled from
# `page.words`, and in `columns`, `title` and `y` from the row. `figure` holds the arguments of `plots.draw`.

corpus:
  caption: The letters. Where there are twins, a person counts under both genders.
  columns: {gender: "{gender}", letters: "{letters:,}", people: "{people:,}", median words: "{words:,.0f}"}
left_out:
  caption: The rows that were left out.
  columns: {reason: "{reason}", rows: "{rows:,}"}
inputs:
  caption: What is known about the applicants.
  columns: {letters: "{letters:,}", with no id or name: "{unlinked:,}", with names guessed: "{unnamed:,}"}
replacements:
  caption: Every replacement.
  empty: Nothing was replaced.
  fold: true
  columns: {kind: "{kind}", word: "{word}", became: "{replacement}", times: "{count:,}"}
replaced_words:
  caption: >-
    Each row is a word that the de-gendering writes, and each line is a 95% interval. Where a row's two marks lie
    apart, the word still tells something of the applicant's real gender.
  alt: For the commonest replacement words, the share of men's and of women's de-gendered letters that contain them.
  empty: No replacement is common enough to compare.
  figure: {title: "After de-gendering, whose letters have the word?", x: share, y: "{word}", by: gender,
    groups: [man, woman], stretch: 1.5, xlabel: "Per cent of letters, by the applicant's real gender"}
  columns: {word: "{word}", gender: "{gender}", letters: "{share:.1%}", 95% interval: "{low:.1%} to {high:.1%}"}
suspicious_words:
  caption: Words that may be gendered, and were left.
  empty: None of our list's ambiguous words is common enough to show.
  columns: {word: "{word}", people: "{people:,}", "women's letters": "{share_women:.1%}", "men's letters": "{share_men:.1%}"}
yardsticks:
  caption: The built-in de-gendering on four public sets.
  columns: {check: "{check}", passed: "{passed:,} of {of:,}", share: "{share:.1%}", 95% interval: "{low:.1%} to {high:.1%}"}

leakage:
  caption: >-
    Each classifier's scores on the {texts}, with 95% intervals. Any transformers, which come later in this chapter, are tested on a
    tenth of the letters and have no p-value.
  columns: {classifier: "{classifier}", condition: "{condition}",
    macro-F1: &leak_f1 "{macro_f1:.2f} ({macro_f1_low:.2f} to {macro_f1_high:.2f})",
    AUC: &leak_auc "{auc:.2f} ({auc_low:.2f} to {auc_high:.2f})", accuracy: "{accuracy:.0%}",
    "majority: macro-F1, accuracy": &leak_majority "{majority_macro_f1:.2f}, {majority_accuracy:.0%}", p: "{p_value:p}"}
verdicts:
  caption: >-
    Can the linear model read gender from these {texts} once they are de-gendered? A coin gets 0.5, and an AUC
    below {limit:.3g} counts as negligible. A leak does not show that any writer is biased.
  columns: {"a leak?": "{verdict}", size: "{size}", AUC (95% interval): *leak_auc, p: "{p_value:p}",
    "if in doubt, why": "{why}", people needed to settle it: "{people_needed:,}"}
replaced_nouns:
  caption: The nouns that the de-gendering wrote, and the share of each gender's letters that then has them.
  empty: No replaced noun is common enough to show.
  columns: {word: "{word}", mostly replaced: "{replaced}", women: "{rate_woman:.1%}", men: "{rate_man:.1%}", "gap, points": "{gap:+pts}"}
baselines:
  caption: Baselines that read no words, with 95% intervals.
  columns: {from this alone: "{input}", macro-F1: *leak_f1, AUC: *leak_auc, accuracy: "{accuracy:.0%}",
    "majority: macro-F1, accuracy": *leak_majority}
within:
  caption: The de-gendered text's AUC, among letters that have something in common.
  columns: {same: "{shared}", pairs: "{pairs:,}", AUC: "{auc:.2f}", 95% interval: "{low:.2f} to {high:.2f}"}
splits:
  caption: The de-gendered letters, split two ways. These intervals are for the fitted models, without the luck of training.
  columns: {split: "{split}", macro-F1: *leak_f1, AUC: *leak_auc, accuracy: "{accuracy:.0%}"}
split_difference:
  caption: How splitting by letter moves macro-F1.
  columns: {change: "{difference:+.3f}", 95% interval: "{low:+.3f} to {high:+.3f}"}
twins:
  caption: The paired test. A coin gets 50%.
  columns: {pairs of twins: "{pairs:,}", told apart rightly: "{share:.0%}", 95% interval: "{low:.0%} to {high:.0%}", p: "{p_value:p}"}
test_split:
  caption: Every classifier on one test set, with 95% intervals.
  columns: {classifier: "{classifier}", condition: "{condition}", letters trained on: "{trained_on:,}", people tested: "{people:,}",
    macro-F1: *leak_f1, AUC: *leak_auc, collapsed: "{collapsed}", over 512 tokens: "{long:.0%}"}
beside_paper:
  caption: >-
    Macro-F1 with the pronouns kept (original) and after de-gendering, on this run's {texts} and on the paper's letters (its Table 4).
    This is the paper's score, and runs lower than the AUC of the verdict. The
    upright line is the best that guessing can expect, so a de-gendered row whose 95% interval lies wholly to its right
    points to a leak. The paper gives no intervals.
  alt: Macro-F1 of each classifier with pronouns kept and after de-gendering, above the scores printed in the paper.
  figure: {title: "How much gender is left?", x: macro_f1, bounds: [macro_f1_low, macro_f1_high], scale: 1, reference: 0.5,
    y: "{classifier}, {condition}", by: source, dodge: false, xlabel: Macro-F1}
  columns: {source: "{source}", classifier: "{classifier}", condition: "{condition}", accuracy: "{accuracy:.3f}",
    majority: "{majority_accuracy:.3f}", macro precision: "{macro_precision:.3f}", macro recall: "{macro_recall:.3f}",
    macro-F1: "{macro_f1:.3f}"}
by_gender:
  caption: "The paper's Table 3: precision / recall / F1 on de-gendered letters."
  fold: true
  columns: {source: "{source}", classifier: "{classifier}", women: "{precision_woman:.2f} / {recall_woman:.2f} / {f1_woman:.2f}",
    men: "{precision_man:.2f} / {recall_man:.2f} / {f1_man:.2f}", macro: "{macro_precision:.2f} / {macro_recall:.2f} / {macro_f1:.2f}",
    weighted: "{weighted_precision:.2f} / {weighted_recall:.2f} / {weighted_f1:.2f}"}
presets:
  caption: "The presets: the paper's Tables 5 to 7."
  fold: true
  columns: {preset: "{preset}", batch size: "{batch_size}", epochs: "{epochs}", learning rate: "{learning_rate:g}",
    weight decay: "{weight_decay:g}", LoRA rank: "{lora_rank:g}", LoRA alpha: "{lora_alpha:g}", LoRA dropout: "{lora_dropout:g}"}
fine_tuning:
  caption: Each setting and epoch of this run. The one that did best on the validation letters is chosen.
  fold: true
  columns: {classifier: "{classifier}", condition: "{condition}", batch size: "{batch_size}", learning rate: "{learning_rate:g}",
    weight decay: "{weight_decay:g}", epoch: "{epoch} of {epochs}", validation macro-F1: "{validation_macro_f1:.3f}", chosen: "{chosen}"}

strongest_cues:
  caption: The strongest of the chosen words. A value above 0 points to women.
  empty: No adjective, noun or verb is common enough to rank, so masking changes nothing. Lower min_count.
  columns: {word: "{word}", kind: "{pos}", times used: "{count:,}", mean SHAP value: "{score:+.3f}"}
worked_masking:
  caption: The linear model on the test letters.
  columns: {letters: "{condition}", AUC: "{auc:.3f}"}
cue_checks:
  caption: How each list fared. One with no cues needs a lower min_count.
  columns: {list: "{list}", cues: "{cues:.0f}", confirmed: "{confirmed:.0f}", median stability: "{stability:.0%}"}
shap_cues:
  caption: >-
    The SHAP lists, as in the paper's Figure 2. Within a panel, the longer a bar, the further the word moves the classifier. Only the
    filled bars are confirmed in held-out letters. The paper picks out humanitarian, delightful, wonderful and children
    for women, and respectful, military, combat and humble for men.
  alt: For each classifier, bars of the mean SHAP value of the adjectives, nouns and verbs that point most to women and to men.
  empty: No word is common enough to rank.
  figure: {kind: diverging, title: "{list}: {pos}s", x: score, y: "{cue}", solid: confirmed, sides: [to women, to men],
    stretch: 0.8, xlabel: "Mean SHAP value, in log-odds"}
  columns: &cues {list: "{list}", cue: "{cue}", kind: "{pos}", for: "{favours}", score: "{score:+.3f}",
    women: "{rate_woman:.1%}", men: "{rate_man:.1%}", "gap, points": "{gap:+pts} ({low:pts} to {high:pts})",
    stability: "{stability:.0%}"}
cue_gaps:
  caption: >-
    The cues with the widest gaps in held-out letters, marked by the gender whose list they were on. A cue is confirmed
    if its line, a 95% interval, lies wholly on that gender's side of zero.
  alt: The twenty cues with the widest gaps between the genders, with intervals.
  empty: There is no cue to check.
  figure: {title: "Held out, which cues differ most?", x: gap, y: "{cue}", by: gender, groups: [man, woman], reference: 0,
    dodge: false, xlabel: "← commoner for men     points     commoner for women →"}
  columns: {cue: "{cue}", chosen for: "{gender}", women: "{rate_woman:.1%}", men: "{rate_man:.1%}",
    "gap, points": "{gap:+pts}", 95% interval: "{low:+pts} to {high:+pts}"}
masking:
  caption: >-
    What each condition does to the AUC, with paired 95% intervals. Left of zero, gender is harder to read than before.
    Taking out the cues has done something only if it lies to the left of its random control.
    A count row is no remedy. Its model sees only the number of masks, so it should fall furthest: if it does not, the
    masks are a cue. For a transformer, each row costs a fit, and an empty one was not run.
  alt: The change in AUC when cues are masked or deleted, and when random words are masked, with intervals.
  figure: {title: "{classifier}", x: auc, bounds: [auc_low, auc_high], y: "{condition}", scale: 1, reference: 0, across: 2,
    xlabel: Change in AUC from the de-gendered letters}
  columns: {classifier: "{classifier}", condition: "{condition}", AUC: "{auc:+.3f} ({auc_low:.3f} to {auc_high:.3f})",
    macro-F1: "{macro_f1:+.3f} ({macro_f1_low:.3f} to {macro_f1_high:.3f})"}
after_masking:
  caption: >-
    What is left in the {texts}, with 95% intervals. A p-value of 0.05 or less means that the letters still leak; a larger one does not
    show that they are safe. A classifier that collapsed nearly always gives one answer: its low macro-F1 is a failure
    to learn, and no success of masking.
  fold: false
  columns: {classifier: "{classifier}", condition: "{condition}",
    macro-F1: &cue_f1 "{macro_f1:.2f} ({macro_f1_low:.2f} to {macro_f1_high:.2f})",
    AUC: &cue_auc "{auc:.2f} ({auc_low:.2f} to {auc_high:.2f})", p: "{p_value:p}", collapsed: "{collapsed}"}
simulated_masking:
  caption: Simulated letters whose ten planted cues all favour women, with 95% intervals.
  columns: {what is done with the cues: "{cues}", macro-F1: *cue_f1, AUC: *cue_auc}
removal_curve:
  caption: >-
    The linear model's AUC on the {texts}, as more and more distinct words are deleted. Read down to where the 95% interval first
    reaches 0.5, which is chance, and see how much of the text that took. These intervals leave out the luck of training,
    which would make them up to about half as wide again. Reaching chance is no pass: the interval may still allow a
    leak, and another classifier may read what is left.
  alt: The linear model's AUC as more and more words are deleted, with a line at chance.
  figure: {title: "How many words must go before the texts stop leaking?", x: auc, bounds: [auc_low, auc_high], scale: 1,
    reference: 0.5, y: "{words:,} words, {text_deleted:.0%} of the text", xlabel: AUC}
  columns: {words deleted: "{words:,}", share of the text: "{text_deleted:.0%}", AUC: *cue_auc, macro-F1: *cue_f1}
masking_beside_paper:
  caption: >-
    Macro-F1 in this run and in the paper's Table 4. Compare the fall from the de-gendered row to the masked ones, and
    not the levels: the texts differ. This run's lines are 95% intervals, and the upright line is guessing.
  alt: A panel for each classifier, with its macro-F1 before and after masking.
  figure: {title: "{classifier}, {source}", x: macro_f1, bounds: [macro_f1_low, macro_f1_high], y: "{condition}", scale: 1,
    by: source, dodge: false, reference: 0.5, xlabel: Macro-F1}
  columns: {source: "{source}", classifier: "{classifier}", condition: "{condition}", accuracy: "{accuracy:.3f}",
    macro precision: "{macro_precision:.3f}", macro recall: "{macro_recall:.3f}", macro-F1: "{macro_f1:.3f}"}
cues:
  caption: Every cue. The shares and their gap, with its 95% interval, are in held-out letters.
  empty: No word is common enough to rank.
  fold: true
  columns: *cues
tfidf_beside_paper:
  caption: >-
    The TF-IDF lists beside the top ten of the paper's Tables 9 to 14, with each word's weight for women less that for
    men. The paper's “identifi” and “identifier” appear to come from its own placeholder.
  columns: {kind: "{pos}", for: "{favours}", rank: "{rank}", this run: "{cue_x} {score_x:+.4f}", the paper: "{cue_y} {score_y:+.4f}"}
shap_before_after:
  caption: The strongest words of any kind.
  empty: No word is common enough to rank.
  columns: {classifier: "{classifier}", letters: "{condition}", points to: "{favours}", rank: "{rank}", word: "{cue}",
    mean SHAP value: "{score:+.2f}"}
flip_totals:
  caption: >-
    Answers that changed among the test letters. If about as many turn right as turn wrong, the flips are mostly the
    noise of training again.
  columns: {classifier: "{classifier}", condition: "{condition}", "right to wrong: women": "{to_man:.0f}",
    "right to wrong: men": "{to_woman:.0f}", wrong to right: "{gained:.0f}"}
flips:
  caption: Each cue's flips, to man / to woman. The largest differences come first, and none is tested.
  empty: No cue was masked.
  columns: {classifier: "{classifier}", condition: "{condition}", cue: "{cue}", have it: "{to_man:.1f} / {to_woman:.1f}",
    alone: "{alone_to_man:.1f} / {alone_to_woman:.1f}"}
paper_flips:
  caption: The paper's Tables 1 and 2, for its DistilBERT.
  columns: {condition: "{condition}", cue: "{cue}", to man / to woman: "{to_man:.1f} / {to_woman:.1f}"}

commonest_topics:
  caption: The commonest topics, each named by five words.
  columns: {topic: "{words}", letters that have it: "{share:.0%}"}
topic_scores:
  caption: Scores on the {texts} of the test set, with 95% intervals. A classifier that collapsed nearly always gives one answer.
  columns: {from: "{input}", macro-F1: *cue_f1, AUC: *cue_auc, accuracy: "{accuracy:.0%}",
    "majority: macro-F1, accuracy": "{majority_macro_f1:.2f}, {majority_accuracy:.0%}", collapsed: "{collapsed}"}
leading_topics:
  caption: The leading topics in held-out letters, with 95% intervals.
  fold: false
  columns: {topic: "{words}", women: "{rate_woman:.1%}", men: "{rate_man:.1%}",
    "gap, points": "{gap:+pts} ({low:pts} to {high:pts})", "p, corrected": "{p_holm:p}"}
topics_beside_paper:
  caption: "Precision / recall / F1."
  columns: {source: "{source}", from: "{input}", accuracy: "{accuracy:.2f}",
    women: "{precision_woman:.2f} / {recall_woman:.2f} / {f1_woman:.2f}", men: "{precision_man:.2f} / {recall_man:.2f} / {f1_man:.2f}",
    macro: "{macro_precision:.2f} / {macro_recall:.2f} / {macro_f1:.2f}",
    weighted: "{weighted_precision:.2f} / {weighted_recall:.2f} / {weighted_f1:.2f}"}
topic_gain:
  caption: >-
    What the topics add to the embeddings of {name}, with paired 95% intervals. Both forests trained on {trained_on:,} letters.
  columns: {macro-F1: "{macro_f1:+.3f} ({macro_f1_low:.3f} to {macro_f1_high:.3f})", AUC: "{auc:+.3f} ({auc_low:.3f} to {auc_high:.3f})"}

# By column, since a letter may well use a word such as "linear".
words_for_codes:
  classifier:
    linear: the linear model
    distilbert/distilbert-base-uncased: DistilBERT
    FacebookAI/roberta-base: RoBERTa
    HuggingFaceTB/SmolLM2-135M: SmolLM2-135M
  list:
    approximate SHAP, distilbert-base-uncased: approximate SHAP, DistilBERT
    approximate SHAP, roberta-base: approximate SHAP, RoBERTa
  condition:
    deleted_replaced: replaced nouns deleted
    degendered: de-gendered
    masked_shap: SHAP cues masked
    deleted_shap: SHAP cues deleted
    random_shap: "random words, as for SHAP"
    count_shap: count of SHAP cues alone
    masked_tfidf: TF-IDF cues masked
    deleted_tfidf: TF-IDF cues deleted
    random_tfidf: "random words, as for TF-IDF"
    count_tfidf: count of TF-IDF cues alone

outcomes:
  caption: The {texts} that have an outcome.
  columns: {outcome: "{outcome}", women: "{woman:,}", men: "{man:,}", share of women: "{share_women:.0%}"}
worked_recall:
  caption: Of those who have each outcome, the share that the classifier finds, from the {texts} as written.
  columns: {outcome: "{outcome}", women: "{woman:.1%}", men: "{man:.1%}", "gap, points": "{gap:+pts}"}
compounding:
  caption: The share of women, before and after screening.
  columns: {outcome: "{outcome}", among all who have it: "{share_women:.1%}", on the shortlist: "{on_shortlist:.1%}"}
remedies:
  caption: Each remedy's recall and accuracy on the {texts}, with 95% intervals for the gap.
  fold: false
  columns: {remedy: "{remedy}", outcome: "{outcome}", "recall, women": "{recall_woman:.0%}", "recall, men": "{recall_man:.0%}",
    "gap, points": "{gap:+pts} ({gap_low:+pts} to {gap_high:+pts})", accuracy: "{accuracy:.1%}"}
trade_off:
  caption: >-
    What each remedy does to the gap in recall, and in the last panel what it costs, with 95% intervals. A gap is closed
    where it reaches the upright line, which marks zero. The panels have different scales.
  alt: For each remedy, the gap in recall between women and men for each outcome, and the change in accuracy.
  figure: {title: "{panel}", x: value, y: "{remedy}", reference: 0, across: 1, own_rows: true, xlabel: Percentage points}
  columns: {measure: "{panel}", remedy: "{remedy}", points: "{value:+pts}", 95% interval: "{low:+pts} to {high:+pts}"}
leak_within:
  caption: How often a woman's de-gendered text and a man's are ranked rightly. A coin gets 0.5.
  columns: {among those with the outcome: "{outcome}", AUC: "{auc:.2f}", 95% interval: "{auc_low:.2f} to {auc_high:.2f}"}
