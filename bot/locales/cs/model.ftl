## Model

model-overflow = Zadání se nevešlo do kontextu modelu ({ $detail }). Sniž `context_tokens`.
model-no-reply = Server poslal úplně prázdnou odpověď, což některé dělají, když se zadání nevejde. Načti model s větším kontextem, nebo sniž `context_tokens`.
model-context-smaller = Server má menší kontext, než říká `context_tokens` ({ $detail }). Sniž `context_tokens` na jeho velikost.
model-truncated = Server přečetl jen část zadání (tokenů: { $tokens }), ačkoli `context_tokens` je { $context }. Zvyš `OLLAMA_CONTEXT_LENGTH`, nebo sniž `context_tokens`.
model-cut-off = Odpověď modelu byla useknuta (tokenů: { $tokens }, znaků úvah: { $reasoning }, znaků odpovědi: { $answer }). Zvyš `context_tokens`, nebo použij model, který méně přemýšlí.
model-refused = Model odmítl odpovědět ({ $detail }). Zkus jiný.
model-filtered = Filtr poskytovatele zadání zablokoval ({ $detail }). Zkus jiného poskytovatele.
model-reply-too-large = Odpověď modelu přesáhla { $megabytes } MiB, možná se zacyklil. Zkus jiný model.
model-unreachable = Model na { $host } není dostupný ({ $detail }). Zkontroluj, zda běží, a `base_url`.
model-unauthorized = Poskytovatel odmítl klíč ({ $status }: { $detail }). Zkontroluj `api_key`.
model-forbidden = Poskytovatel požadavek zakázal ({ $detail }). Zkontroluj, k čemu má `api_key` oprávnění, a ochranná pravidla účtu.
model-billing = Na účtu u poskytovatele došel kredit ({ $status }: { $detail }). Dobij ho.
model-usage-limit = Limit u poskytovatele je vyčerpán ({ $detail }). Příští běh to zkusí znovu.
model-rate-limited = Poskytovatel omezuje počet požadavků ({ $detail }). Sniž `concurrency`.
model-server-error = Poskytovatel selhal ({ $status }: { $detail }). Příští běh to zkusí znovu.
model-not-found = Takový model nebo adresa neexistuje ({ $detail }). Zkontroluj `name` a zda `base_url` končí na `/v1`.
model-request-rejected = Poskytovatel požadavek odmítl ({ $status }: { $detail }). Zkontroluj sekci `[model]`.
model-redirected = Server přesměrovává na { $detail }. Oprav `base_url`.
model-not-chat = Server neodpověděl streamem chatu ({ $detail }). Zkontroluj `base_url`.
model-stream-broken = Server odpověď přerušil (znaků úvah: { $reasoning }, znaků odpovědi: { $answer }). Příčinu neuvedl, podívej se do jeho logu.
model-timeout-first-token = První token nepřišel do { $seconds } s. Pokud model startuje pomalu, zvyš `first_token_seconds`.
model-timeout-idle = Model se na { $seconds } s odmlčel (znaků úvah: { $reasoning }, znaků odpovědi: { $answer }). Zvyš `idle_seconds`.
model-timeout-overall = Model po { $seconds } s stále pracoval (znaků úvah: { $reasoning }, znaků odpovědi: { $answer }). Zvyš `overall_seconds`.
model-bad-url = `base_url` má vypadat jako `http://localhost:11434/v1`.
model-bad-key = V `api_key` je konec řádku nebo znak mimo ASCII. Vlož ho znovu.
model-bad-environment = Nastavení proxy nebo certifikátů v prostředí nelze použít ({ $detail }). Oprav ho.

## Claude Code jako model

claude-missing = Program `{ $program }` se nenašel. Nainstaluj Claude Code, nebo do `model.program` napiš celou cestu k němu.
claude-has-tools = Claude Code se spustil s nástroji ({ $tools }), a tak ho reflect zastavil: model, který čte logy, žádné mít nesmí. Aktualizuj ho a zkontroluj nastavení spravovaná tvou organizací, nebo místo něj použij `base_url`.
claude-tools-unknown = Claude Code nepotvrdil, že nemá žádné nástroje, a tak ho reflect zastavil. Aktualizuj ho, nebo místo něj použij `base_url`.
claude-logged-out = Claude Code není přihlášený ({ $detail }). Spusť `claude` pod uživatelem, pod kterým běží reflect, a přihlas se.
claude-no-such-model = Claude Code takový model nemá ({ $detail }). Oprav `model.name`, nebo ho vynech.
claude-failed = Claude Code selhal ({ $detail }). Zkontroluj, že je aktuální a že funguje `claude -p ahoj`.
