# Values printed in "Masked and Fair? Identifying and Mitigating Gender Cues in Academic Recommendation Letters
# with Interpretable NLP" (anonymous ACL submission). The de-gendered rows are its Table 3; the other is Table 4's.
letters: {woman: 2787, man: 6205}
scores:
  - classifier: DistilBERT
    condition: original
    accuracy: 0.999
    macro_precision: 1.000
    macro_recall: 0.996
    macro_f1: 0.999
  - classifier: DistilBERT
    condition: degendered
    accuracy: 0.681
    macro_precision: 0.615
    macro_recall: 0.604
    macro_f1: 0.606
    precision_woman: 0.481
    recall_woman: 0.394
    f1_woman: 0.432
    precision_man: 0.750
    recall_man: 0.815
    f1_man: 0.781
    weighted_precision: 0.665
    weighted_recall: 0.684
    weighted_f1: 0.673
  - classifier: RoBERTa
    condition: degendered
    accuracy: 0.627
    macro_precision: 0.551
    macro_recall: 0.547
    macro_f1: 0.547
    precision_woman: 0.384
    recall_woman: 0.333
    f1_woman: 0.357
    precision_man: 0.717
    recall_man: 0.760
    f1_man: 0.738
    weighted_precision: 0.614
    weighted_recall: 0.627
    weighted_f1: 0.620
  - classifier: Llama 2
    condition: degendered
    accuracy: 0.612
    macro_precision: 0.560
    macro_recall: 0.563
    macro_f1: 0.561
    precision_woman: 0.395
    recall_woman: 0.444
    f1_woman: 0.418
    precision_man: 0.725
    recall_man: 0.682
    f1_man: 0.703
    weighted_precision: 0.623
    weighted_recall: 0.612
    weighted_f1: 0.615
# Table 4's other rows: accuracy, macro precision, macro recall, macro-F1.
masked:
  DistilBERT: {masked_shap: [0.63, 0.550, 0.550, 0.55], masked_tfidf: [0.68, 0.600, 0.580, 0.58]}
  RoBERTa: {masked_shap: [0.633, 0.533, 0.525, 0.521], masked_tfidf: [0.661, 0.563, 0.541, 0.535]}
  Llama 2: {masked_shap: [0.690, 0.345, 0.500, 0.408], masked_tfidf: [0.685, 0.344, 0.497, 0.407]}
# The falls in macro-F1 that Table 4 prints beside those.
falls:
  DistilBERT: {masked_shap: 0.050, masked_tfidf: 0.020}
  RoBERTa: {masked_shap: 0.026, masked_tfidf: 0.012}
  Llama 2: {masked_shap: 0.153, masked_tfidf: 0.154}
# The words of Figure 2 that its section 5.2 names.
shap_examples:
  woman: [humanitarian, delightful, wonderful, children]
  man: [respectful, military, combat, humble]
# Table 8. Its columns are those of `scores`.
topics:
  - {input: topics, accuracy: 0.58, macro_precision: 0.55, macro_recall: 0.56, macro_f1: 0.55,
     precision_woman: 0.37, recall_woman: 0.48, f1_woman: 0.42, precision_man: 0.73, recall_man: 0.63, f1_man: 0.68,
     weighted_precision: 0.62, weighted_recall: 0.58, weighted_f1: 0.60}
  - {input: topics and embeddings, accuracy: 0.63, macro_precision: 0.58, macro_recall: 0.58, macro_f1: 0.58,
     precision_woman: 0.41, recall_woman: 0.44, f1_woman: 0.43, precision_man: 0.74, recall_man: 0.72, f1_man: 0.73,
     weighted_precision: 0.64, weighted_recall: 0.63, weighted_f1: 0.64}
topics_found: 251
# Tables 1 and 2: flips from woman to man, and from man to woman.
flips:
  masked_tfidf:
    support: [12, 23.56]
    research: [14, 24.64]
    number: [4, 11.98]
    anesthesia: [13, 20.96]
    rotation: [26, 18.26]
    medicine: [17, 23.29]
    believe: [8, 14.2]
    leadership: [3, 9.02]
    professional: [6, 11.75]
    year: [18, 23.3]
  masked_shap:
    liked: [6, 0.38]
    impressed: [14, 8.93]
    bedside: [6, 2.8]
    stellar: [3, 0.37]
    summary: [1, 3.16]
    thoughtful: [4, 1.97]
    acquainted: [2, 0]
    women: [2, 0]
    reliable: [1, 2.78]
    united: [2, 0.38]
# The first ten rows of Tables 9 to 14, which are the words that it masks: TF-IDF for women, and for men.
tfidf:
  adjective:
    man:
      calm: [0.021404, 0.031890]
      young: [0.030375, 0.040406]
      medical: [0.609714, 0.619496]
      good: [0.144768, 0.154044]
      professional: [0.064924, 0.074169]
      ethic: [0.055420, 0.064632]
      long: [0.057019, 0.065654]
      internal: [0.056397, 0.064164]
      appropriate: [0.033128, 0.040831]
      respectful: [0.016786, 0.024482]
    woman:
      identifi: [0.404463, 0.382980]
      outstanding: [0.126650, 0.111211]
      clinical: [0.320622, 0.308854]
      pediatric: [0.043608, 0.033721]
      public: [0.013766, 0.007025]
      global: [0.011546, 0.005663]
      identifier: [0.053733, 0.048580]
      numerous: [0.028154, 0.023204]
      new: [0.057019, 0.052242]
      social: [0.017408, 0.012731]
  verb:
    man:
      show: [0.105123, 0.121443]
      like: [0.046116, 0.058660]
      feel: [0.104389, 0.114893]
      believe: [0.092022, 0.100338]
      learn: [0.221565, 0.228380]
      display: [0.034482, 0.041047]
      know: [0.153859, 0.160210]
      spend: [0.071375, 0.077291]
      supervise: [0.021800, 0.026783]
      build: [0.016140, 0.020863]
    woman:
      take: [0.133840, 0.123918]
      complete: [0.102293, 0.093642]
      stand: [0.038150, 0.030276]
      support: [0.052719, 0.044977]
      organize: [0.035530, 0.027947]
      present: [0.078292, 0.071420]
      excel: [0.065715, 0.059096]
      match: [0.034377, 0.028432]
      care: [0.054291, 0.048568]
      recruit: [0.029032, 0.023483]
  noun:
    man:
      medicine: [0.151597, 0.165628]
      staff: [0.047931, 0.059773]
      knowledge: [0.114200, 0.125307]
      physician: [0.063732, 0.072574]
      practice: [0.024229, 0.031521]
      time: [0.136849, 0.143022]
      anesthesia: [0.105677, 0.111843]
      year: [0.201395, 0.207183]
      number: [0.028825, 0.034538]
      rotation: [0.166823, 0.172302]
    woman:
      health: [0.047691, 0.032527]
      research: [0.121909, 0.108163]
      identifier: [0.356199, 0.342753]
      student: [0.314541, 0.305929]
      applicant: [0.024851, 0.019063]
      surgery: [0.063780, 0.058059]
      education: [0.034571, 0.029075]
      community: [0.034380, 0.029189]
      leadership: [0.032991, 0.028001]
      patient: [0.342936, 0.338182]
