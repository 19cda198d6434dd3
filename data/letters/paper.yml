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
