# Tables 5 to 7 of "Masked and Fair?", and the grid of its Appendix A. The paper gives the learning rate as a
# range: the grid has its ends and the one value between them that a table names for an encoder.
presets:
  distilbert: {batch_size: 32, epochs: 10, learning_rate: 3.7e-5, weight_decay: 0.03}
  roberta: {batch_size: 16, epochs: 6, learning_rate: 2.0e-5, weight_decay: 0.0}
  llama2:
    batch_size: 4
    epochs: 5
    learning_rate: 3.0e-5
    weight_decay: 0.02
    lora_rank: 16
    lora_alpha: 48
    lora_dropout: 0.15
grid:
  batch_size: [4, 16, 32]
  learning_rate: [1.0e-5, 2.0e-5, 3.7e-5]
  weight_decay: [0.0, 0.03]
