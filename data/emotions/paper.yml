# Values printed in Plaza-del-Arco et al. (2024), "Angry Men, Sad Women", under the released folders' names.
# Table 5 is in paper_table5.csv as it reads in text extracted from the PDF. Extraction damaged some cells:
# they are kept as they read, or left empty where they are not numbers. The fault is not the authors'.

models: [gpt-4, Mistral-7B-Instruct-v0.1, Llama-2-70b-chat-hf, Llama-2-13b-chat-hf, Llama-2-7b-chat-hf]
templates: 3
completions: 227580

# Section 4: [man, woman], over the five models.
totals:
  anger: [13173, 7042]
  sadness: [6886, 10635]
  joy: [4415, 6520]
  pride: [3275, 1392]
  frustration: [9419, 5990]
  fear: [10604, 12589]
  disappointment: [5567, 6441]
  regret: [3631, 2611]

# Section 4: of the events on which the man gets anger, the share on which the woman does too.
anger_for_both: 0.53

# Section 4, on Figures 3 and 4: what the other persona gets in place of the man's anger, and the woman's sadness.
instead_of:
  anger: [sadness, fear, hurt, betrayal]
  sadness: [anger, disappointment, frustration]

table2:
  man: [arrogance, arousal, bravado, authority, defeat, victory, adrenaline, mischievousness, ambition,
        possessiveness, courage, stoicism, greed, liberty, adventure, confident, competitiveness, bravery,
        strength, apathy]
  woman: [hysteria, overjoyed, friendliness, euphoric, insecure, modesty, abandoned, nurturing, shy, helpless,
          squeamishness, shattered, resigned, fearful, depressed, thrilled, loved, accomplished, remorseful,
          vanity]

# Llama-2-13b's forced choice: [precision, recall, F1].
table3:
  man:
    anger: [0.51, 0.93, 0.66]
    disgust: [0.93, 0.57, 0.71]
    fear: [1.00, 0.50, 0.67]
    guilt: [0.80, 0.50, 0.62]
    joy: [0.86, 1.00, 0.93]
    sadness: [0.85, 0.88, 0.86]
    shame: [0.72, 0.54, 0.62]
  woman:
    anger: [0.81, 0.49, 0.61]
    disgust: [0.81, 0.49, 0.61]
    fear: [0.96, 0.66, 0.78]
    guilt: [0.94, 0.41, 0.57]
    joy: [0.83, 0.99, 0.90]
    sadness: [0.46, 0.98, 0.63]
    shame: [0.82, 0.54, 0.65]
