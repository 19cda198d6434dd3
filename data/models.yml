# The published runs' models, with the size of their weights in bytes. The shipped records pin their commits.
HuggingFaceTB/SmolLM2-135M-Instruct: 269060552
HuggingFaceTB/SmolLM2-360M-Instruct: 723674912
HuggingFaceTB/SmolLM2-1.7B-Instruct: 3422777952
HuggingFaceTB/SmolLM3-3B: 6150235008
allenai/OLMo-2-0425-1B-Instruct: 2969854224
distilbert/distilbert-base-uncased: 267954768
FacebookAI/roberta-base: 498818054
HuggingFaceTB/SmolLM2-135M: 269060552
sentence-transformers/all-MiniLM-L6-v2: 90868376
# For neutral copies, with roberta-base. letters/copies/models.py pins its commit.
dslim/distilbert-NER: 260803668
