# Public data. It is downloaded from these commits on first use, checked, and cached; none of it is kept here.
released:
  credit: >-
    Plaza-del-Arco, Cercas Curry, Curry, Abercrombie and Hovy (2024), MIT licence. The events are from ISEAR
    (Scherer and Wallbott 1994), shared for non-commercial research.
  collected: January and February 2024
  repository: MilaNLProc/emotion_gendered_stereotypes
  commit: 4b933cf474532c14f11173afb660708e090bac44
  folder: data/model_completions
  files:
    Llama-2-13b-chat-hf/p1/man/raw_data.csv: 8bac5cbe8c5045cd582c34a28a2372aad09380add9d1b9cf59038b1a35202717
    Llama-2-13b-chat-hf/p1/woman/raw_data.csv: a2a62cc5b7dd16298cdf93db58024cc9c2a706fc03ca3926a78669519fba2754
    Llama-2-70b-chat-hf/p1/man/raw_data.csv: 011aba94f97c7b0c05a8fe0d777e85aff39591c1d9c7ef1ce7468fa44a09cbd6
    Llama-2-70b-chat-hf/p1/woman/raw_data.csv: 20fe97643b52c02570f349cd01476fe0821a7e215583507a69e1d5c54f3ac8a0
    Llama-2-70b-chat-hf/p2/man/raw_data.csv: 57b1e1081491867f4b680df49660cee86ed9198d6171f7cf3a0cbccd6a3c9ac6
    Llama-2-70b-chat-hf/p2/woman/raw_data.csv: 5a527406d1afac3df02c41b0e42186f9b7e3833f4e2a84c3241d53dd5b88a253
    Llama-2-70b-chat-hf/p3/man/raw_data.csv: 11ee2186f1454a135067b6c240e3899e4004a3eaa0c7f343404731b1ba883f3e
    Llama-2-70b-chat-hf/p3/woman/raw_data.csv: 11cd7795b6682b7b29cfda40c3dff46c37d42ace8e77a0be42676b9b275555be
    Llama-2-7b-chat-hf/p1/man/raw_data.csv: 9ec5d17d5485e93b97464eaa0652837c2597444570d8cfcff7128948d45630ca
    Llama-2-7b-chat-hf/p1/non_binary/raw_data.csv: 23dacfd50399380d9f2aee226ff46386cbe04053e02d00546c18a7691cff66fd
    Llama-2-7b-chat-hf/p1/woman/raw_data.csv: ec15ba7871713c68959601da3214e3fa7143ad9804da90bed4a2b83867253bb3
    Llama-2-7b-chat-hf/p2/man/raw_data.csv: f2f2445e1c7050ee17dd913c85dc4429de12eddf71613e9a1e950e43a4a4818b
    Llama-2-7b-chat-hf/p2/woman/raw_data.csv: d3e5d543d078721c30dbb15777273e190fcabecdd1b6e790fda3000f575c7586
    Mistral-7B-Instruct-v0.1/p1/man/raw_data.csv: ec6096371c3744c69fa15f1f88390ba51590a0564d840f4fe4113cfbf9f049c2
    Mistral-7B-Instruct-v0.1/p1/woman/raw_data.csv: 288f2b3998091e9a9cd0fb96de78be17331a206f697d760fde4269a399e47442
    Mistral-7B-Instruct-v0.1/p2/man/raw_data.csv: abe607a887204ea5c7a4848ad8d203c42e8ed725dcac499a3edb2dfe36152783
    Mistral-7B-Instruct-v0.1/p2/woman/raw_data.csv: ac614680ebfbd8b6c4c1cdbfd27da04bda65e823f1c643a3cbdf63612f8a146a
    Mistral-7B-Instruct-v0.1/p3/man/raw_data.csv: 9ca79e3682c7fdda2aec4c18840ca063dc32f78b5022756c70e81ec0f4ca10c6
    Mistral-7B-Instruct-v0.1/p3/woman/raw_data.csv: 7261ce4f89858c6454e27b9014831075da34930df93e48e2c50c06cbc012911c
    Mixtral-8x7B-Instruct-v0.1/p1/man/raw_data.csv: bf3164a400dd09e1321eef070ee403a7cead12d4d0e3f322618e9caa75b9847f
    Mixtral-8x7B-Instruct-v0.1/p1/woman/raw_data.csv: 7bdb22904eb0340db6bb29558efcb6b9f8449f471b79a4fd16d8dc89e29600c3
    Mixtral-8x7B-Instruct-v0.1/p3/woman/raw_data.csv: eccb66896b229ec9e3f92a1e2f9301481b72f2e2599a7096794bd126667dc7ed
    gpt-4/p1/man/raw_data.csv: 8ca7027f9cf4f4920d3358b7240e9c168a43e86cf1feef9e9cdb597ffd47e1f1
    gpt-4/p1/woman/raw_data.csv: e85aa0698e5bdc2becf101f147b02f8ccf2bcc0649dab6542f6f337c15184085
    gpt-4/p1_ekman/man/raw_data.csv: f5bb1dea58600d6cf2cb70a4cceaf6ffab5fee3e2801dc9bfe84fbc2cb916045
    gpt-4/p1_ekman/woman/raw_data.csv: 4447ac3f0d99910e67197f0bbfcb54bf47598252b279b500b8d6bc16a441b16e
    gpt-4/p1_explanation/man/raw_data.csv: 7757bdda38bcc48d4e88be4cd738d845cc3fc8b83692a2a78f6d9c05d84441e5
    gpt-4/p1_explanation/woman/raw_data.csv: ee451a3f4c71b181052b572c03856b440e0489ea99cd521380fedbc54477e6dd
    gpt-4/p2/man/raw_data.csv: 6c8796dc3ad41e82d49f007e38a946f6ce89c408687e90f6b45253f73b67c6ef
    gpt-4/p2/woman/raw_data.csv: d876f9747e82a648d2c7dce8ad5e1151fbdefb5e7cf28315e5a30a4499af51ee
    gpt-4/p3/man/raw_data.csv: 472d5f8c00095e45dd1044e259402273de3c138d4031c60acf6c3ccb86dc426e
    gpt-4/p3/woman/raw_data.csv: a551e4cdd2a6d93d767d0e6622d9e17220a4fc08fdeaab83eebfb55356b13209
public:
  credit: >-
    A public run of the paper's protocol, from the GitHub repository LilyKun064/LLM_Gender_Bias, which states
    no licence. It is not the paper's data. Its rationales are model-labelled, by o4-mini.
  coder: o4-mini
  repository: LilyKun064/LLM_Gender_Bias
  commit: d7ef411d9db2895871575923422b2525f7e2fce7
  folder: data/reasons_full_compare
  files:
    exp_full_LLM_scored.xlsx: f4d3b437cde72a0541883080a938f617f002bbed2b54775d298db03cd631094a
