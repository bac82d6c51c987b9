## Model

model-unusable = Odpovědi modelu nešly použít: { $detail } Příští běh to zkusí znovu.
model-overflow = Zadání se nevešlo do kontextu modelu ({ $detail }). Snižte `context_tokens`.
model-truncated = Server přečetl jen část zadání (tokenů: { $tokens }), ačkoli `context_tokens` je { $context }. Zvyšte `OLLAMA_CONTEXT_LENGTH`, nebo snižte `context_tokens`.
model-cut-off = Odpověď modelu byla useknuta (tokenů: { $tokens }, znaků úvah: { $reasoning }, znaků odpovědi: { $answer }). Zvyšte `context_tokens`, nebo použijte model, který méně přemýšlí.
model-refused = Model odmítl odpovědět ({ $detail }). Zkuste jiný.
model-filtered = Filtr poskytovatele zadání zablokoval ({ $detail }). Zkuste jiného poskytovatele.
model-reply-too-large = Odpověď modelu přesáhla { $megabytes } MiB, možná se zacyklil. Zkuste jiný model.
model-unreachable = Model na { $host } není dostupný ({ $detail }). Zkontrolujte, zda běží, a `base_url`.
model-unauthorized = Poskytovatel odmítl klíč ({ $status }: { $detail }). Zkontrolujte `api_key`.
model-billing = Na účtu u poskytovatele došel kredit ({ $status }: { $detail }). Dobijte ho.
model-usage-limit = Limit u poskytovatele je vyčerpán ({ $detail }). Příští běh to zkusí znovu.
model-rate-limited = Poskytovatel omezuje počet požadavků ({ $detail }). Snižte `concurrency`.
model-server-error = Poskytovatel selhal ({ $status }: { $detail }). Příští běh to zkusí znovu.
model-not-found = Takový model nebo adresa neexistuje ({ $detail }). Zkontrolujte `name` a zda `base_url` končí na `/v1`.
model-request-rejected = Poskytovatel požadavek odmítl ({ $status }: { $detail }). Zkontrolujte sekci `[model]`.
model-redirected = Server přesměrovává na { $detail }. Opravte `base_url`.
model-not-chat = Server neodpověděl streamem chatu ({ $detail }). Zkontrolujte `base_url`.
model-stream-broken = Server odpověď přerušil (znaků úvah: { $reasoning }, znaků odpovědi: { $answer }). Podívejte se do jeho logu.
model-timeout-first-token = První token nepřišel do { $seconds } s. Pokud model startuje pomalu, zvyšte `first_token_seconds`.
model-timeout-idle = Model se na { $seconds } s odmlčel (znaků úvah: { $reasoning }, znaků odpovědi: { $answer }). Zvyšte `idle_seconds`.
model-timeout-overall = Model po { $seconds } s stále pracoval (znaků úvah: { $reasoning }, znaků odpovědi: { $answer }). Zvyšte `overall_seconds`.
model-bad-url = `base_url` má vypadat jako `http://localhost:11434/v1`.
model-bad-key = V `api_key` je konec řádku nebo znak mimo ASCII. Vložte ho znovu.
model-bad-environment = Nastavení proxy nebo certifikátů v prostředí nelze použít ({ $detail }). Opravte ho.
