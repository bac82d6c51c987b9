## Nastavení

flag-language = jazyk
flag-workspace = sledovat tuto složku místo nalezených, nebo ji přidat do existující konfigurace; lze opakovat
flag-token = token bota od @BotFather
flag-api-base = adresa jiného serveru Bot API
flag-user = id majitele v Telegramu, místo párování; lze opakovat
flag-state-dir = kam patří databáze a zprávy z běhů
flag-model = použít model, který má nastavený nanobot
flag-exclude-cli = vynechat zkušební session nanobota z příkazové řádky
flag-import = naimportovat reflect/findings.jsonl, pokud ve workspace je
flag-yes = u otázek, které neřeší přepínač, zvolit výchozí odpověď
flag-force = přepsat existující konfiguraci

init-exists = Soubor `{ $file }` už existuje. Uprav ho, přidej do něj workspace přes `--workspace CESTA`, nebo začni znovu s `--force`.
init-language = Jazyk / Language ({ $choices }) [{ $default }]:
init-found = Našel jsem:
init-which = Které mám sledovat? Čísla, nebo Enter pro všechny:
init-none-found = Žádného agenta jsem nenašel. Workspace, jako `CESTA` nebo `AGENT:CESTA`:
init-token = V Telegramu pošli /newbot účtu @BotFather. Token vlož sem, nebo pokračuj bez něj klávesou Enter:
init-token-works = Token funguje: bot je @{ $name }.
init-token-unchecked = Telegram není dostupný, takže token ukládám bez ověření.
init-yes-words = a ano jo ok y yes
init-no-words = n ne no
init-yes = [A/n]
init-no = [a/N]
init-exclude-cli = Vynechat konverzace z příkazové řádky (`cli:*`)? Bývají to jen testy. { $hint }
init-no-model = Bez modelu: detektory fungují i tak. Sekci `[model]` můžeš přidat později.
init-model = nanobot používá model `{ $name }` na { $host }. S ním reflect pozná i nepravdivá tvrzení a tvoje výtky.
init-what-is-sent = Dostával by tvoje zprávy a odpovědi agenta, volání nástrojů s částmi jejich výstupů, soubory s instrukcemi, skripty skillů a prompty úloh. Klíče, hesla, e-mailové adresy a telefonní čísla se předem zakryjí, jména ne.
init-no-backlog = V logech zatím není nic, co by měl číst.
init-backlog = Na dosavadní logy spotřebuje zhruba { $tokens } tokenů; horní mez vypíše `reflect stats`.
init-backlog-minutes = Domácímu serveru to potrvá asi { $minutes } min.
init-backlog-nights = Práce se rozloží do { $nights } nocí.
init-use-model = Použít tento model? { $hint }
init-cloud-model = `{ $name }` není lokální: Ollama ho spouští ve svém cloudu, takže to všechno odejde z tohoto stroje na ollama.com.
init-claude = Máš nainstalovaný Claude Code a reflect ho může používat jako model, s tvým přihlášením a bez nástrojů. Pozná s ním i nepravdivá tvrzení a tvoje výtky.
    Text odejde z tohoto stroje (příjemce: { $recipient }) a počítá se do limitů tvého předplatného, případně se účtuje na tvůj API klíč.
init-use-claude = Použít Claude Code? { $hint }
init-rehearsal = Než ti reflect opravu nabídne, vyzkouší ji nanečisto: ukáže modelu chvíli před chybou, s opravou a bez ní. Nic se přitom nespouští.
    Nejvíc to řekne na modelu, který používá sám nanobot: `{ $name }` na { $host }. Dostával by soubory s instrukcemi a část session.
init-use-rehearsal = Zkoušet opravy na tomto modelu? { $hint }
init-rehearsal-on-judge = Oprava se zkouší nanečisto, jen když klepneš na Vyzkoušet, a to přes Claude Code. Chceš-li zkoušet každou, nebo na agentově vlastním modelu, přidej sekci `[rehearsal]`.
init-deploy = Přepisuje deploy nebo synchronizace některé agentovy soubory? Oprava by z nich zmizela. { $hint }
init-deployed-files = Které v `{ $path }`? Soubory, složky nebo vzory, třeba `AGENTS.md skills/`; `*` pro všechny, Enter pro žádné:
init-added = Workspace `{ $name }` ({ $agent }, { $path }) je přidán do `{ $file }`.
init-added-model = Model `{ $name }` bude číst i jeho session.
init-already-watched = `{ $path }` už sleduji, pod jménem `{ $name }`.
init-flags-unused = Ostatní nastavení zůstává beze změny. Chceš-li změnit { $flags }, uprav soubor.
init-restart = Jestli bot běží, restartuj ho.
init-import = V `{ $file }` jsou nálezy a rozhodnutí ze skriptu reflect. Naimportovat je? { $hint }
init-written = Soubor `{ $file }` je zapsán a číst ho můžeš jen ty.
init-next = Co dál: `reflect run`.
init-next-no-token = Co dál: `reflect analyze` a pak `reflect review`. Bot potřebuje token.

doctor-config = Konfigurace `{ $file }` je v pořádku.
doctor-database = Databáze `{ $file }` je v pořádku.
doctor-workspace = Workspace { $name } ({ $agent }, { $path })
doctor-experimental = Podpora agenta { $agent } je experimentální: formát jeho logů nešlo ověřit.
doctor-logs = Logů: { $logs }, session: { $sessions }, přeskočených záznamů: { $skipped }. Nejnovější událost: { $when }.
doctor-no-events = Nenašly se žádné události (logů: { $logs }). Zkontroluj `path` a `agent`, nebo na logy ukaž klíčem `sessions`.
doctor-files = Upravovat lze: { $files }
doctor-no-files = Žádný soubor nelze upravovat. Vytvoř agentovi soubor s instrukcemi, nebo ho přidej do gitu, je-li ignorován.
doctor-git = git je použitelný, ve větvi `{ $branch }`.
doctor-asking-model = Zkouším model krátkým a pak dlouhým zadáním…
doctor-model = Model `{ $name }` odpovídá a streamuje.
doctor-claude = Claude Code (`{ $path }`) je přihlášený, odpovídá a nehlásí žádné nástroje.
doctor-claude-temperature = Claude Code teplotu nastavit neumí, takže `model.temperature` nemá žádný vliv.
doctor-asking-rehearsal = Zkouším model ze sekce `[rehearsal]`…
doctor-context = Přijme zadání pro kontext o velikosti { $tokens } tokenů.
doctor-verdict = { $count ->
    [0] Žádná kontrola neselhala.
    [one] Jedna kontrola selhala.
    [few] { $count } kontroly selhaly.
   *[other] { $count } kontrol selhalo.
}
doctor-file-refused = Agent ze souboru `{ $file }` nenačítá nic, protože jeho kontrole vadí `{ $words }`. Přeformuluj to.
