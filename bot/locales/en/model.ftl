## The model

model-overflow = The prompt did not fit the model's context ({ $detail }). Lower `context_tokens`.
model-no-reply = The server answered with nothing at all, as some do when the prompt does not fit. Load the model with a larger context, or lower `context_tokens`.
model-context-smaller = The server's context is smaller than `context_tokens` ({ $detail }). Lower `context_tokens` to match.
model-truncated = The server read only { $tokens } tokens of the prompt, though `context_tokens` is { $context }. Raise `OLLAMA_CONTEXT_LENGTH`, or lower `context_tokens`.
model-cut-off = The model's reply was cut off at { $tokens } tokens (characters of reasoning: { $reasoning }, of answer: { $answer }). Raise `context_tokens`, or use a model that thinks less.
model-refused = The model declined to answer ({ $detail }). Try another model.
model-filtered = The provider's filter blocked the prompt ({ $detail }). Try another provider.
model-reply-too-large = The model's reply passed { $megabytes } MiB, so it may be looping. Try another model.
model-unreachable = The model at { $host } cannot be reached ({ $detail }). Check that it runs, and `base_url`.
model-unauthorized = The provider refused the key ({ $status }: { $detail }). Check `api_key`.
model-forbidden = The provider forbids the request ({ $detail }). Check what `api_key` is allowed to use, and the account's guardrails.
model-billing = The provider's account is out of credit ({ $status }: { $detail }). Top it up.
model-usage-limit = The provider's usage limit is reached ({ $detail }). The next run tries again.
model-rate-limited = The provider is limiting requests ({ $detail }). Lower `concurrency`.
model-server-error = The provider failed ({ $status }: { $detail }). The next run tries again.
model-not-found = There is no such model or address ({ $detail }). Check `name`, and that `base_url` ends in `/v1`.
model-request-rejected = The provider rejected the request ({ $status }: { $detail }). Check the `[model]` section.
model-redirected = The server redirects to { $detail }. Correct `base_url`.
model-not-chat = The server's answer was not a chat stream ({ $detail }). Check `base_url`.
model-stream-broken = The server broke off the reply (characters of reasoning: { $reasoning }, of answer: { $answer }). It gave no cause, so see its log.
model-timeout-first-token = No first token came in { $seconds } s. If the model is slow to start, raise `first_token_seconds`.
model-timeout-idle = The model fell silent for { $seconds } s (characters of reasoning: { $reasoning }, of answer: { $answer }). Raise `idle_seconds`.
model-timeout-overall = The model was still at work after { $seconds } s (characters of reasoning: { $reasoning }, of answer: { $answer }). Raise `overall_seconds`.
model-bad-url = `base_url` must look like `http://localhost:11434/v1`.
model-bad-key = `api_key` holds a line break or a letter that is not ASCII. Paste it again.
model-bad-environment = The proxy or certificate settings in the environment are unusable ({ $detail }). Correct them.

## Claude Code as the model

claude-missing = The program `{ $program }` was not found. Install Claude Code, or give its full path as `model.program`.
claude-has-tools = Claude Code started with tools ({ $tools }), so reflect stopped it: a model that reads logs must have none. Update it and check your organisation's managed settings, or use `base_url` instead.
claude-tools-unknown = Claude Code did not confirm that it has no tools, so reflect stopped it. Update it, or use `base_url` instead.
claude-logged-out = Claude Code is not logged in ({ $detail }). Run `claude` as the user who runs reflect, and log in.
claude-no-such-model = Claude Code has no such model ({ $detail }). Correct `model.name`, or leave it out.
claude-failed = Claude Code failed ({ $detail }). Check that it is up to date, and that `claude -p hello` works.
