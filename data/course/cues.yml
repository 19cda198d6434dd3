# The words from which each mystery corpus draws its cues and decoys. They are model-written and arbitrary.
[adaptable, alert, ambitious, articulate, attentive, brisk, calm, careful, cheerful, concise, courteous, curious,
 decisive, dependable, diligent, discreet, earnest, efficient, energetic, frank, generous, gentle, humble,
 imaginative, industrious, lively, logical, modest, orderly, persistent, practical, precise, prudent, reliable,
 rigorous, sensible, sincere, tactful, thorough, thoughtful]
