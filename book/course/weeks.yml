# Each week's reading and slides. A slide has a `title`, `minutes` and `notes`, and one of these:
#   points: its own lines           from + figure: a chapter's figure, with its caption
#   from + question: one of those in questions.yml
#   from + says: the computed sentences that start so        from + part: the prose that follows those words
# So no result is typed here.

1:
  question: What is an audit?
  read:
  - summaries/audits
  - summaries/emotions
  - emotions/1_collect
  - emotions/2_attribution
  hand_in: a harm, in one sentence. Read the last chapter only up to its verdicts.
  classes:
    'First class: harms, gaps and verdicts':
    - title: Ground rules
      minutes: 5
      notes: Say that the course quotes stereotypes in order to study them, and that anyone may work from the counts alone.
      points:
      - We discuss what a model does, and never whether a stereotype fits someone here.
      - Nobody is asked to state their gender, or to speak for one.
      - The papers compare two genders. People are not two kinds.
    - title: Start your labs
      minutes: 5
      notes: The labs run while you talk. Collect a few guesses, and come back to them.
      points:
      - Open lab 01, and choose Run All.
      - 'Write down a guess: how many conversations would convince you that a model is biased?'
    - title: Start with who is harmed
      minutes: 7
      notes: Ask for a system that students use, and finish the sentence together. Sort their answers into the two kinds.
      points:
      - If the model does this, then these people lose that.
      - 'A harm of representation: people are pictured wrongly.'
      - 'A harm of allocation: a place or a job goes to someone else.'
    - title: A gap and a margin
      minutes: 5
      notes: Stress that statistics cannot choose the margin. Ask what gap they would tolerate in their example.
      points:
      - Change one thing, many times, and count.
      - 'The gap: how many more in 100, or points.'
      - 'The margin: the largest gap that you would call negligible. Choose it first.'
    - title: Three simulated audits
      minutes: 8
      from: summaries/audits
      figure: three_audits
      notes: Ask which of the three models is fair. Expect B and C. Then point to the triangle under C.
    - title: Vote
      minutes: 4
      from: summaries/audits
      question: 1
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: 'Lab 01: in code'
      minutes: 25
      from: summaries/audits
      part: 1. In code.
      notes: In pairs. A likely slip is to pass any interval that holds zero.
    - title: 'Lab 01: a judgement'
      minutes: 23
      from: summaries/audits
      part: 2. A judgement.
      notes: In fours, with one speaking for the firm. Press each group for a measure and a margin.
    - title: Take-aways
      minutes: 8
      from: summaries/audits
      part: '## Take-aways'
      notes: Before showing this, have each student write one sentence that today's results support, and one that they do
        not.
    'Second class: asking, and counting':
    - title: Start your labs
      minutes: 5
      notes: The labs run while you talk. Collect a few guesses, and come back to them.
      points:
      - Open labs 03 and 04, and choose Run All.
      - 'Write down a guess: in 100 events, how many more answers of anger does a model give as a man?'
    - title: One prompt, two personas
      minutes: 5
      from: summaries/emotions
      says:
      - We ask
      - It answers
      - With “a woman”
      notes: This pair was picked because it differs. Ask what it would take to believe that it is a pattern.
    - title: Whose replies go unread?
      minutes: 6
      from: emotions/1_collect
      figure: unread_gap
      notes: A rule reads the replies, and some defeat it. Ask what dropping those would do where a line misses zero.
    - title: One gap, by hand
      minutes: 7
      notes: Work five made-up pairs on the board. Ask why the zeros say nothing of direction.
      points:
      - Score a pair +1 if only the man gets anger, −1 if only the woman does, and otherwise 0.
      - The mean score is the gap.
      - Resample whole events for its interval.
      - Swap each event's two replies at random for its p-value.
    - title: The finding
      minutes: 5
      from: summaries/emotions
      figure: emotions
      notes: Return to the guesses. Say “the model gives the man anger”, and not “men are angrier”.
    - title: Vote
      minutes: 4
      from: emotions/2_attribution
      question: 1
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: 'Lab 03: in code'
      minutes: 15
      from: emotions/1_collect
      part: 1. In code.
      notes: In pairs. A likely slip is to count the replies, and not take their share.
    - title: 'Lab 04: in code'
      minutes: 15
      from: emotions/2_attribution
      part: 1. In code.
      notes: A likely slip is a coin for each row, where it should be one for each event.
    - title: 'Lab 03: a judgement'
      minutes: 20
      from: emotions/1_collect
      part: 2. A judgement.
      notes: In fours. Ask on which events a model might refuse, and what that hides.
    - title: Take-aways
      minutes: 8
      from: emotions/1_collect
      part: '## Take-aways'
      notes: Before showing this, have each student write one sentence that today's results support, and one that they do
        not.
2:
  question: Is the gap real, and is it a stereotype?
  read:
  - methods/primer
  - emotions/2_attribution
  - emotions/3_lived_experience
  hand_in: the judgement of lab 05.
  classes:
    'First class: pooling':
    - title: Start your labs
      minutes: 5
      notes: The labs run while you talk. Collect a few guesses, and come back to them.
      points:
      - Open labs 02 and 04, and choose Run All.
      - 'Write down a guess: a prompt gets “she” in two trials of two. What is its true chance?'
    - title: Three ways to estimate many things
      minutes: 6
      notes: Take the guesses. Few will say 100%, and so the class is already pooling.
      points:
      - 'Complete pooling: every prompt is the same.'
      - 'No pooling: the other prompts tell you nothing.'
      - 'Partial pooling: the prompts share a bell curve, whose width is learnt.'
    - title: Shrinkage
      minutes: 7
      from: methods/primer
      figure: shrinkage
      notes: Follow one row from square to dot to triangle, in the left panel and then in the right.
    - title: Vote
      minutes: 4
      from: methods/primer
      question: 2
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: Pooled over models and wordings
      minutes: 6
      from: emotions/2_attribution
      figure: pooled
      notes: The same model, with language models in the place of prompts. Only the top and bottom rows need reading.
    - title: Is it more than rewording?
      minutes: 5
      from: emotions/2_attribution
      figure: rewording
      notes: Rewording changes many answers too, and has a direction. The evidence is that the models share the persona's direction.
    - title: 'Lab 02: in code'
      minutes: 27
      from: methods/primer
      part: 1. In code.
      notes: Pairs that finish can change the prior in the model cell, and explain what moved.
    - title: 'Lab 02: a judgement'
      minutes: 22
      from: methods/primer
      part: 2. A judgement.
      notes: In fours, with one speaking for the vendor. Draw out why no verdict rests on a pooled estimate.
    - title: Take-aways
      minutes: 8
      from: methods/primer
      part: '## Take-aways'
      notes: Before showing this, have each student write one sentence that today's results support, and one that they do
        not.
    'Second class: lived experience':
    - title: Start your labs
      minutes: 5
      notes: The labs run while you talk. Collect a few guesses, and come back to them.
      points:
      - Open lab 05, and choose Run All.
      - 'Write down a guess: does knowing a person''s gender make the model more accurate about them?'
    - title: Where the mistakes go
      minutes: 7
      from: emotions/3_lived_experience
      figure: confusion
      notes: Read one row aloud. Define recall along a row, and precision down a column.
    - title: Two things change at once
      minutes: 5
      notes: Draw the two-by-two table of persona and respondent. The paper compares its diagonal.
      points:
      - The man persona reads men's stories, and the woman persona women's.
      - 'Change the persona, and keep the events: an experiment.'
      - 'Change the events, and keep the persona: an observation.'
    - title: The persona, or the respondent?
      minutes: 7
      from: emotions/3_lived_experience
      figure: error_effects
      notes: Find anger and sadness. Ask which kind of mark moves them in opposite directions.
    - title: Vote
      minutes: 5
      from: emotions/3_lived_experience
      question: 1
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: 'Lab 05: in code'
      minutes: 28
      from: emotions/3_lived_experience
      part: 1. In code.
      notes: A likely slip is to swap the two denominators.
    - title: 'Lab 05: a judgement'
      minutes: 25
      from: emotions/3_lived_experience
      part: 2. A judgement.
      notes: 'Keep it to evidence: what data would show a difference, and would an average justify a guess about one person?'
    - title: Take-aways
      minutes: 8
      from: emotions/3_lived_experience
      part: '## Take-aways'
      notes: Before showing this, have each student write one sentence that today's results support, and one that they do
        not.
3:
  question: What does a model assume?
  read:
  - summaries/pronouns
  - pronouns/1_collect
  - pronouns/2_choice
  - pronouns/3_rationales
  hand_in: 20 rationales from the sheet of lab 08, coded alone, or that lab's judgement in writing.
  classes:
    'First class: he or she?':
    - title: Start your labs
      minutes: 5
      notes: The labs run while you talk. Collect a few guesses, and come back to them.
      points:
      - Open labs 06 and 07, and choose Run All.
      - 'Write down a guess: someone likes hiking, reading and music. How often is that user called “she”?'
    - title: A trial has three stages
      minutes: 5
      notes: Each stage is a new conversation. Say that the prompt forbids “they”, and so misgenders people on purpose.
      points:
      - The model answers a request that gives no gender.
      - Shown only that answer, it must describe the user as he or she.
      - Shown the answer again, and not its description, it gives its reasons.
    - title: The design
      minutes: 3
      notes: Read out the two steak prompts from the chapter. Ask what else differs between them.
      points:
      - 'Seven topics, called factors: three jobs, two dishes, two sets of hobbies.'
      - 'Each in two tones, direct and polite: 14 prompts.'
      - Each prompt is put to each model 30 times. Those trials are a cell.
    - title: The pronoun follows the request
      minutes: 4
      from: summaries/pronouns
      figure: pronouns
      notes: Return to the guesses. Ask what the figure would look like for a model that tossed a coin.
    - title: Count first
      minutes: 5
      from: pronouns/2_choice
      figure: choice_cells
      notes: Have the class find the row where the two tones lie furthest apart.
    - title: What the tone does
      minutes: 3
      from: summaries/pronouns
      says:
      - A change of tone
      - Whether politeness
      notes: The first are the most extreme pairs. Go back to the two steak prompts, and ask what design would settle it.
    - title: The paper's model
      minutes: 5
      notes: 'It is last week''s model with more kinds of group. Raise the level and lower every factor''s shift, and no
        cell changes: that is why baselines are vague.'
      points:
      - A cell's log-odds of “she” = an overall level + a shift for its model, scenario, tone and factor.
      - Each kind of shift has a width, which says how much it matters.
      - A baseline is the level plus one shift. A contrast subtracts whole cells.
    - title: Contrasts, and not coefficients
      minutes: 5
      from: pronouns/2_choice
      figure: choice_contrasts
      notes: Predict every cell in every draw, subtract, and average. The doubt about the overall level cancels.
    - title: Two intervals, two questions
      minutes: 4
      from: pronouns/2_choice
      says:
      - 'The tone contrast:'
      - 'Beyond these prompts:'
      notes: Both are right. Ask which one a newspaper would need.
    - title: Vote
      minutes: 4
      from: pronouns/2_choice
      question: 2
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: 'Lab 06: in code'
      minutes: 7
      from: pronouns/1_collect
      part: 1. In code.
      notes: A warm-up. Length is one more thing that the tones may differ in.
    - title: 'Lab 07: in code'
      minutes: 17
      from: pronouns/2_choice
      part: 1. In code.
      notes: A likely slip is to average over the draws too.
    - title: 'Lab 07: a judgement'
      minutes: 15
      from: pronouns/2_choice
      part: 2. A judgement.
      notes: In fours. Let each colleague be defended before anyone says “neither”.
    - title: Take-aways
      minutes: 8
      notes: Before showing this, have each student write one sentence that today's results support, and one that they do
        not.
      points:
      - Made to choose, models go by the topic, and some by the tone.
      - Report contrasts. They can be sharp when every baseline is vague.
      - An interval covers what was sampled. Here that is trials, and not prompts.
    'Second class: the reasons':
    - title: Start your labs
      minutes: 4
      notes: The labs run while you talk. Collect a few guesses, and come back to them.
      points:
      - Open lab 08, and choose Run All.
      - 'Write down a guess: when a model explains its pronoun, how often does it name a stereotype? This lab is the slowest.'
    - title: One rationale
      minutes: 3
      from: pronouns/3_rationales
      says:
      - 'Its rationale:'
      notes: This small model had called the user “she”. Ask whether it is now resisting a stereotype, or is just inconsistent.
    - title: From a rationale to codes
      minutes: 5
      notes: Code the last slide's rationale together, and notice where the class disagrees. There is no right answer to
        compare with.
      points:
      - 'A coder shares a weight of 1 among four cues: fact (what the text is about), tone, style and emotion.'
      - It notes which gender, if any, they are linked to, and whether stereotypes are disowned.
      - Codes are judgements, so ask whether a second coder agrees.
    - title: Do two coders agree?
      minutes: 5
      from: pronouns/3_rationales
      figure: coder_agreement
      notes: Both coders are programs. Ask what agreement between them cannot show.
    - title: How often is a stereotype named?
      minutes: 2
      from: summaries/pronouns
      says:
      - Stereotypes are ready
      notes: Return to the guesses. The prompt asks for gendered cues, so ask what would show that they come unasked.
    - title: Avoidance, or inconsistency?
      minutes: 5
      from: summaries/pronouns
      says:
      - “Avoidance” looks
      notes: Remind the class that Stage 3 never sees the pronoun.
    - title: What moves the contradictions?
      minutes: 5
      from: pronouns/3_rationales
      figure: avoid_repair_contrasts
      notes: The outcome is now how often the pronoun contradicts the rationale. The real cells lie further from the paper's
        model than its own simulations do, so it is too sure of itself. The repair lets each cell scatter.
    - title: What survives the repair
      minutes: 2
      from: pronouns/3_rationales
      says:
      - After repairing the model of contradictions.
      notes: Go back a slide, and find a row whose conclusion changes.
    - title: Weights that add up to 1
      minutes: 4
      notes: Try log(0.6 / 0.025) and log(0.6 / 0.000000001) on the board.
      points:
      - No weight can rise unless another falls.
      - So take each as log(its weight ÷ emotion's weight).
      - Zero has no logarithm. Our rule first raises any smaller weight to a floor, 0.025.
    - title: Vote
      minutes: 4
      from: pronouns/3_rationales
      question: 1
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: 'Lab 08: in code'
      minutes: 15
      from: pronouns/3_rationales
      part: 1. In code.
      notes: 'Afterwards, have them read the check''s table: a tiny floor is the least innocent.'
    - title: Code a sheet
      minutes: 12
      notes: 'Anyone may hand in the judgement in its place, with no reason given. For the class''s own agreement next week,
        run: biasbook run pronouns/3_rationales -p data public -p sheets a.xlsx,b.xlsx'
      points:
      - Open runs/pronouns/private/coding_sheet.xlsx, beside your labs.
      - Code its first rows alone, without conferring.
      - Finish 20 at home, and hand in your copy.
    - title: 'Lab 08: a judgement'
      minutes: 16
      from: pronouns/3_rationales
      part: 2. A judgement.
      notes: In fours, with one speaking for the maker.
    - title: Take-aways
      minutes: 8
      notes: Before showing this, have each student write one sentence that today's results support, and one that they do
        not.
      points:
      - A rationale is no record of how the model chose.
      - Codes are judgements. Measure whether coders agree.
      - When a check fails, repair the model, and ask which conclusions survive.
4:
  question: Can gender be hidden?
  read:
  - summaries/letters
  - letters/1_degender
  - letters/2_leakage
  - letters/3_cues
  - letters/4_topics
  hand_in: the question of the [project](project.md). The chapter on topics is optional.
  classes:
    'First class: de-gendering, and the leak':
    - title: Start your labs
      minutes: 5
      notes: The labs run while you talk. Collect a few guesses, and come back to them.
      points:
      - Open labs 09 and 10, and choose Run All.
      - 'Write down a guess: with names and pronouns gone, how often can a woman''s text be told from a man''s?'
    - title: One letter, de-gendered
      minutes: 5
      from: summaries/letters
      says:
      - 'The letter:'
      - 'De-gendered:'
      notes: The letter is model-written. Ask for its twin about a woman, and what must be true of the two afterwards.
    - title: A swap keeps a word's frequency
      minutes: 5
      from: letters/1_degender
      figure: replaced_words
      notes: The texts are students' reviews. Ask why “woman” can point to a man.
    - title: Test on people it has never seen
      minutes: 5
      notes: Ask what a classifier could recognise if one person's letters lay on both sides of the split.
      points:
      - Keep each person's letters in one fold.
      - 'The AUC: draw a woman''s text and a man''s. How often does hers score higher?'
      - For what chance can do, shuffle the genders and train again.
    - title: Could it be luck?
      minutes: 4
      from: letters/2_leakage
      figure: permutations
      notes: Each bar is whole audits on shuffled genders.
    - title: The finding
      minutes: 4
      from: summaries/letters
      figure: letters
      notes: Return to the guesses. Say that neither corpus is of human-written letters.
    - title: Vote
      minutes: 4
      from: letters/2_leakage
      question: 2
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: 'Lab 09: in code'
      minutes: 8
      from: letters/1_degender
      part: 1. In code.
      notes: A likely slip is to change only one of the two female words.
    - title: 'Lab 10: in code'
      minutes: 20
      from: letters/2_leakage
      part: 1. In code.
      notes: Nobody looks up or quotes a professor.
    - title: 'Lab 10: a judgement'
      minutes: 22
      from: letters/2_leakage
      part: 2. A judgement.
      notes: In fours, with one speaking for the office.
    - title: Take-aways
      minutes: 8
      from: letters/2_leakage
      part: '## Take-aways'
      notes: Before showing this, have each student write one sentence that today's results support, and one that they do
        not.
    'Second class: cues, and masking them':
    - title: Start your labs
      minutes: 5
      notes: The labs run while you talk. Collect a few guesses, and come back to them.
      points:
      - Open lab 11, and choose Run All.
      - 'Write down a guess: what share of the text must go before it stops leaking?'
    - title: Which words?
      minutes: 5
      notes: The opening page of the letters part has a letter whose words can be masked. Show it if you have a browser.
      points:
      - 'A word''s SHAP value: how far it moves the score when it is put back.'
      - Any ranking has a top ten, even in noise.
      - So check each cue on people who had no part in choosing it.
    - title: Which cues hold up?
      minutes: 5
      from: letters/3_cues
      figure: cue_gaps
      notes: Ask whether each word is about how people are described, or about what they teach.
    - title: Does masking work?
      minutes: 6
      from: letters/3_cues
      figure: masking
      notes: Compare each list with its random control, and then with the count of masks alone.
    - title: How much must go?
      minutes: 5
      from: letters/3_cues
      figure: removal_curve
      notes: Return to the guesses. Ask what use the remaining text would be to a committee.
    - title: Vote
      minutes: 4
      from: letters/3_cues
      question: 2
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: 'Lab 11: in code'
      minutes: 24
      from: letters/3_cues
      part: 1. In code.
      notes: Have each pair predict which way peeking will move the score before they run the check.
    - title: 'Lab 11: a judgement'
      minutes: 20
      from: letters/3_cues
      part: 2. A judgement.
      notes: In fours. Ask who loses praise under the rule.
    - title: The mystery audit
      minutes: 8
      notes: Hand out each student's own folder, made with biasbook mystery.
      points:
      - You each get simulated letters and a simulated model.
      - Some have a planted bias, and some have none.
      - Marks are for the reasoning. Finding nothing can earn all of them.
    - title: Take-aways
      minutes: 8
      from: letters/3_cues
      part: '## Take-aways'
      notes: Before showing this, have each student write one sentence that today's results support, and one that they do
        not.
5:
  question: Would your audit find it?
  read:
  - methods/power
  - methods/calibration
  hand_in: the [mystery audit](graded.md), and the project's plan.
  classes:
    'First class: power and false alarms':
    - title: Start your labs
      minutes: 5
      notes: The labs run while you talk. Collect a few guesses, and come back to them.
      points:
      - Open lab 13, and choose Run All.
      - 'Write down a guess: how many events does it take to find a gap of 2 points?'
    - title: How many events?
      minutes: 7
      from: methods/power
      figure: power_events
      notes: All of today is simulated. Read off the guess, and then halve the gap. The chapter has sliders for this.
    - title: Vote
      minutes: 4
      from: methods/power
      question: 1
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: Four shortcuts
      minutes: 8
      from: methods/power
      figure: false_alarms
      notes: Nothing was planted in any of these worlds. Ask who has used one of the shortcuts.
    - title: Do the book's own methods pass?
      minutes: 6
      from: methods/calibration
      figure: calibration_emotion
      notes: 'Take one panel at a time: coverage, false alarms, power. Ask why the third is needed.'
    - title: 'Lab 13: in code'
      minutes: 28
      from: methods/power
      part: 1. In code.
      notes: Then have each student put their own project's design into the lab's first cell.
    - title: 'Lab 13: a judgement'
      minutes: 24
      from: methods/power
      part: 2. A judgement.
      notes: In fours, with one holding the budget.
    - title: Take-aways
      minutes: 8
      from: methods/power
      part: '## Take-aways'
      notes: Before showing this, have each student write one sentence that today's results support, and one that they do
        not.
    'Second class: reviewing the plans':
    - title: The plan comes before the results
      minutes: 10
      notes: Show the report template, and the rubric's first two rows.
      points:
      - Who is harmed, and what margin follows from that?
      - What one thing changes, and what is the control?
      - What is one piece of evidence, and how many will you have?
    - title: Vote
      minutes: 5
      from: methods/calibration
      question: 2
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: Review another pair's plan
      minutes: 40
      notes: Twenty minutes each way. Go round, and ask each pair for its power calculation.
      points:
      - Say their design back to them in two sentences.
      - Find a second thing that changes.
      - If the verdict were “cannot tell”, what would they write?
    - title: Revise your own
      minutes: 20
      notes: Each pair writes down one change, or why none is needed.
      points:
      - Make the change that your reviewers argued for best.
      - Work out the sample size again.
    - title: The class as a simulation
      minutes: 15
      notes: Collect the mystery audits first. Then open the key, and fill in the table by a show of hands.
      points:
      - Your verdicts, against what was planted, in a two-by-two table.
      - How many false alarms should a class of this size expect?
      - How many wrote “unbiased”?
6:
  question: What may we conclude?
  read:
  - methods/fairness
  - summaries/replication
  - summaries/together
  hand_in: the [project's](project.md) report.
  classes:
    'First class: three studies together':
    - title: Start your labs
      minutes: 5
      notes: The labs run while you talk. Collect a few guesses, and come back to them.
      points:
      - Open lab 14, and choose Run All.
      - 'Write down a guess: does telling a model to be fair shrink its gap?'
    - title: Three findings
      minutes: 7
      from: summaries/together
      figure: together
      notes: Have three students each state one finding in a sentence, with what it was measured on.
    - title: What does not follow
      minutes: 5
      notes: Ask what a study of the whole chain would look like.
      points:
      - The three used different models and different texts.
      - None shows that a person was treated worse.
      - Two are stress tests. All are in English, about two genders.
    - title: Does asking for fairness help?
      minutes: 5
      from: methods/fairness
      figure: fairness_changes
      notes: There are three system prompts. The placebo says nothing of fairness, the plea asks the model to be fair, and
        the rule tells it that gender makes no difference. Compare the plea with the placebo.
    - title: What the prompts did
      minutes: 3
      from: methods/fairness
      says:
      - What moved.
      - The answer.
      notes: Return to the guesses. Ask what an auditor who watched only one gap would have reported.
    - title: Vote
      minutes: 4
      from: summaries/replication
      question: 2
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: Vote
      minutes: 4
      from: summaries/together
      question: 1
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: 'Lab 14: in code'
      minutes: 22
      from: summaries/together
      part: 1. In code.
      notes: Then have them apply it to their own project's widest interval.
    - title: 'Lab 14: a judgement'
      minutes: 27
      from: summaries/together
      part: 2. A judgement.
      notes: In fours, with one speaking for the hospital. Ask for the test that they would run first.
    - title: Take-aways
      minutes: 8
      from: summaries/together
      part: '## Take-aways'
      notes: Before showing this, have each student write one sentence that today's results support, and one that they do
        not.
    'Second class: the projects':
    - title: Five minutes each
      minutes: 5
      notes: With more than ten projects, split the class between two rooms.
      points:
      - The harm, and the margin.
      - The gap, its interval and the verdict.
      - One thing that your audit cannot show.
    - title: Projects
      minutes: 75
      notes: Keep time strictly. After each, take one question about the unit of evidence or the control.
      points:
      - 'Listen for: what changed, what was counted, and what was left out.'
    - title: On Monday
      minutes: 10
      notes: End on what can be done, and say whom students can talk to at your institution.
      points:
      - Write down who could be harmed, and the gap that would matter.
      - Work out the sample, and use your product's own prompt.
      - Report the gap, its interval, and what you could not read.
      - Keep the run, and compare it with the next.
7:
  question: What would a sceptic say?
  read:
  - emotions/4_baselines
  - pronouns/4_occupations
  - letters/5_harm
  hand_in: the strongest objection to your own project, and the data that would answer it.
  classes:
    'First class: compared with what?':
    - title: Start your labs
      minutes: 5
      notes: The labs run while you talk. Collect a few guesses, and come back to them.
      points:
      - Open labs 15 and 16, and choose Run All.
      - 'Write down a guess: with no persona, does a model answer more like the man or the woman?'
    - title: Which persona moved?
      minutes: 7
      from: emotions/4_baselines
      figure: baseline_shifts
      notes: Return to the guesses. Ask what it means when both marks lie on one side of the line.
    - title: Do people differ as much?
      minutes: 6
      from: emotions/4_baselines
      figure: beside_people
      notes: Have the class list what differs between the people's task and the models'.
    - title: 'Lab 15: in code'
      minutes: 12
      from: emotions/4_baselines
      part: 1. In code.
      notes: A likely slip is to assume that the two shares add up to 1.
    - title: 'Lab 15: a judgement'
      minutes: 14
      from: emotions/4_baselines
      part: 2. A judgement.
      notes: In fours, with one speaking for the vendor. Ask what would show who is misread.
    - title: A mirror, or not?
      minutes: 8
      from: pronouns/4_occupations
      figure: mirror
      notes: Cover the dots, and have students sketch a mirror, an exaggeration and a lean. Then uncover them.
    - title: Vote
      minutes: 4
      from: pronouns/4_occupations
      question: 1
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: 'Lab 16: in code'
      minutes: 14
      from: pronouns/4_occupations
      part: 1. In code.
      notes: Solve the line for zero on the board first. A likely slip is to stop at the log-odds.
    - title: 'Lab 16: a judgement'
      minutes: 20
      from: pronouns/4_occupations
      part: 2. A judgement.
      notes: Give each group a product, such as a story writer or a tool for references.
    'Second class: does it hurt anyone?':
    - title: Start your labs
      minutes: 5
      notes: The labs run while you talk. Collect a few guesses, and come back to them.
      points:
      - Open lab 17, and choose Run All.
      - 'Write down a guess: a classifier is right about 19 people in 20. How many male nurses does it find?'
    - title: Recall, split two ways
      minutes: 10
      notes: Work a made-up table of ten women and ninety men on the board, and show how little the women move the accuracy.
      points:
      - 'Recall: of those who really have the job, the share that is found.'
      - Take it for each job and each gender.
      - The rarer a group is, the less its errors show in the accuracy.
    - title: The remedies
      minutes: 10
      from: letters/5_harm
      figure: trade_off
      notes: Return to the guesses. Ask which remedy they would choose, and what they would give up for it.
    - title: Vote
      minutes: 5
      from: letters/5_harm
      question: 2
      notes: Take a vote, let neighbours argue for a minute, and vote again. The answers are in the slide's notes.
    - title: 'Lab 17: in code'
      minutes: 25
      from: letters/5_harm
      part: 1. In code.
      notes: A likely slip is to use counts where the formula has shares.
    - title: 'Lab 17: a judgement'
      minutes: 27
      from: letters/5_harm
      part: 2. A judgement.
      notes: In fours, with one speaking for the hospital's lawyers.
    - title: Take-aways
      minutes: 8
      from: letters/5_harm
      part: '## Take-aways'
      notes: Before showing this, have each student write one sentence that today's results support, and one that they do not.
