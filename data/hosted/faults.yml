# What a service's error means. The first rule that fits decides.
#
#   status   a pattern for the HTTP status. 200 is an error inside a reply that gives no status of its own.
#   says     a pattern sought in the error's code, message and details, in any case
#   waits    whether the server names a time to wait
#   kind     a kind of fault in llm/hosted/responses.py, or else
#   outcome  the outcome of a reply, which is data and is not asked for again
#   about    which advice goes with it
rules:
  # A filter. These come first, because OpenRouter repeats the prompt, and that could say anything.
  - says: content_policy_violation|flagged_input|prohibited_content
    outcome: blocked
  - status: 200|400|403|422|451
    says: "content.?filter|content (management )?policy|content exists risk|safety system|inappropriate content\
      |(input|prompt|content|message|request|output) (was|is|has been) flagged|flagged (as|by|for)\
      |(requires|by|content).moderation|moderation.(block|flag|fail)|blocked by .{0,20}(guardrail|safety)\
      |request blocked:"
    outcome: blocked
  - {status: 403, says: 'moderat|"reasons":', outcome: blocked}
  - {says: '"error_type": "refusal"', outcome: refused}
  - {status: 400, says: max_tokens or model output limit was reached, outcome: truncated}

  # OpenRouter's 402 passes once the requests in flight have been settled.
  - {status: 402, says: weight_exceeds_budget, kind: fatal, about: credit}
  - {status: 402, waits: true, kind: busy, about: credit}
  - {status: 402, says: in.flight|temporar, kind: busy, about: credit}
  - {status: 402, kind: fatal, about: credit}
  - says: "insufficient_quota|billing_(hard_limit|not_active)|insufficient balance|credit balance is too low\
      |specified (workspace )?API usage limits"
    kind: fatal
    about: credit
  - {status: 403, says: (budget|key) limit exceeded, kind: fatal, about: credit}

  # Gemini answers a wrong key with 400, and DeepSeek a wrong model. Together answers a long prompt with 403.
  - {status: 404, kind: fatal, about: model}
  - status: 4[01]\d|42[0-8]
    says: "model.not.(found|exist)|(invalid|unknown) model|not a valid model|model_(decommissioned|not_supported)\
      |server is pinned to"
    kind: fatal
    about: model
  - {status: 403, says: context.length|max_new_tokens, kind: rejected}
  - {status: 401, kind: fatal, about: key}
  # A firewall may refuse one prompt. If it is the key that is refused, a probe is too, and the run stops.
  - {status: 403, kind: rejected, about: key}
  - {status: 400, says: api.key (not valid|expired|invalid)|(valid|incorrect) api.key, kind: fatal, about: key}
  - {status: 405|407|410|501|511, kind: fatal, about: url}

  # One request above OpenAI's tokens a minute never passes.
  - {status: 429, says: request too large, kind: rejected}
  # Gemini asks for a wait of seconds even when the day's quota is spent: only the quota's id tells.
  - {status: 429, says: perday|per_day, kind: fatal, about: quota}
  - {status: 429, says: per.day, waits: false, kind: fatal, about: quota}
  - {status: 429|498, kind: busy}  # 498 is Groq at capacity
  - {status: 200|408|409|425|5\d\d, kind: broken}
  - {kind: rejected}

advice:
  key: Check the key in {variable}, and that it may use this model.
  no key: If it needs a key, give it an entry with a key_variable in endpoints.yml.
  model: Check the model's id, and the URL, which mostly ends in /v1.
  credit: Add credit to the account, or raise its limit.
  quota: The daily quota is spent. Run again when it is renewed, or raise it.
  url: Check the URL, that the server is running, and any proxy, VPN or login on the way to it.
  certificate: For a private certificate authority, set SSL_CERT_FILE to its PEM file.
  context: Raise the server's context length, which for Ollama is OLLAMA_CONTEXT_LENGTH, or shorten the prompts.
  time: If the model is only slow, give its endpoint a longer timeout in endpoints.yml, or lower `concurrency`.
