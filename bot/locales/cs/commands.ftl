## Příkazy

cli-about = Najde chyby, které tvůj AI agent opakuje, a s tvým schválením je opraví.
cli-run = spustí bota pro Telegram: sběr, noční analýza, upozornění a revize
cli-analyze = jednou posbírá logy a analyzuje je
cli-findings = vypíše nálezy v pořadí revize
cli-stats = ukáže velikost logů a co by běh poslal modelu
cli-review = projde otevřené nálezy v terminálu
cli-history = vypíše všechna rozhodnutí, od nejnovějšího
cli-revert = vrátí commit reflectu novým commitem
cli-init = najde agenty na tomto stroji a zapíše konfiguraci
cli-doctor = zkontroluje nastavení
cli-demo = předvede vše na ukázkových lozích
cli-import = převezme nálezy dřívějšího skriptu
flag-config = konfigurační soubor
flag-version = vypíše verzi
flag-window-days = jen posledních N dní; 0 znamená všechno
flag-deadline-minutes = po N minutách už nezačne žádnou dávku pro model
flag-dry-run = zapíše zadání pro model, nic neodešle a nic nezaznamená
flag-all = s --dry-run: i to, co už bylo posouzeno
flag-status = jen nálezy v tomto stavu
flag-json = vypíše JSON
flag-sha = hash commitu
flag-language = jazyk
flag-workspace = sledovat tuto složku místo nalezených; lze opakovat
flag-token = token bota od @BotFather
flag-api-base = adresa jiného serveru Bot API
flag-user = id majitele v Telegramu, místo párování; lze opakovat
flag-state-dir = kam patří databáze a zprávy z běhů
flag-model = použít model, který má nastavený nanobot
flag-exclude-cli = vynechat zkušební relace nanobota z příkazové řádky
flag-import = převzít nálezy dřívějšího skriptu
flag-yes = u otázek, které neřeší přepínač, zvolit výchozí odpověď
flag-force = přepsat existující konfiguraci
flag-file = soubor findings.jsonl dřívějšího skriptu
flag-workspace-name = pracovní složka, ke které nálezy patří

all-needs-dry-run = `--all` lze použít jen s `--dry-run`.
analyze-next = { $count ->
    [0] Na revizi nic nečeká.
   *[other] Na revizi čeká: { $count }. Spusť `reflect review`.
}
analyze-report = Zpráva: { $file }
dry-run-done = Zadání jsou v { $path } (dávek: { $batches }, oprav: { $patches }). Nic se neodeslalo ani nezaznamenalo.
findings-watched = { $count ->
    [0] Žádné nálezy.
   *[other] Dalších zatím jen sledovaných: { $count }. Vypíše je `--status watch`.
}
stats = Logy: { $log_bytes } B. Výtah: { $digest_bytes } B ({ $share } %).
    Běh by teď potřeboval: dávek { $batches }, tokenů nejvýše { $tokens }.
import-which = Urči pracovní složku přepínačem `--workspace`: { $names }.
import-empty = V `{ $file }` není žádný řádek s objektem JSON s polem `pattern`. Na každém řádku má být jeden objekt, ne seznam JSON.
import-bad-date = `{ $file }`: datum opravy `{ $value }` není jednoznačné, takže se nic nepřevzalo. Zapiš ho jako `2026-11-04`.
import-bad-lines = `{ $file }`: řádků přeskočených, protože nejsou JSON s polem `pattern`: { $count } ({ $lines }).
import-done = Načtených vzorů: { $patterns } (nových { $new }, zamítnutých { $rejected }, opravených { $applied }). Ostatní se sledují, dokud je logy nepotvrdí.
import-cron = Vypni cronovou úlohu dřívějšího skriptu, ať agenta neupravují oba.
demo-intro = Tyto logy jsou ukázkové, vymyšlené pro demo. Analýza i commity jsou skutečné a zůstanou v { $path }.
demo-next = Porozhlédnout se můžeš přes `{ $command } --config { $config } history`
    Co dál: `{ $command } analyze` přečte logy tvého agenta a `{ $command } init` nastaví bota.

init-exists = Soubor `{ $file }` už existuje. Uprav ho, nebo začni znovu s `--force`.
init-language = Jazyk / Language ({ $choices }) [{ $default }]:
init-found = Našel jsem:
init-which = Které mám sledovat? Čísla, nebo Enter pro všechny:
init-none-found = Žádného agenta jsem nenašel. Pracovní složka, jako `CESTA` nebo `AGENT:CESTA`:
init-token = V Telegramu pošli /newbot účtu @BotFather. Token vlož sem, nebo pokračuj bez něj klávesou Enter:
init-token-works = Token funguje: bot je @{ $name }.
init-token-unchecked = Telegram není dostupný, takže token ukládám bez ověření.
init-yes-words = a ano jo ok y yes
init-no-words = n ne no
init-yes = [A/n]
init-no = [a/N]
init-exclude-cli = Vynechat relace `cli:*`, což bývají zkoušky? { $hint }
init-no-model = Bez modelu: detektory fungují i tak. Sekci `[model]` můžeš přidat později.
init-model = nanobot používá model `{ $name }` na { $host }. S ním reflect pozná i nepravdivá tvrzení a tvoje výtky.
    Dostával by tvoje zprávy a odpovědi agenta (zkrácené), volání nástrojů, chybové řádky a soubory s instrukcemi. Klíče a hesla se předem odstraní, osobní údaje ne.
init-catching-up = Dohnat je třeba: dávek { $batches }, tokenů nejvýše { $tokens }, na domácím serveru asi { $minutes } min, během { $nights } { $nights ->
    [one] noci
   *[other] nocí
}.
init-use-model = Použít tento model? { $hint }
init-import = Převzít nálezy dřívějšího skriptu z `{ $file }`? { $hint }
init-written = Soubor `{ $file }` je zapsán a číst ho můžeš jen ty.
init-next = Co dál: `reflect run`.
init-next-no-token = Co dál: `reflect analyze` a pak `reflect review`. Bot potřebuje token.

doctor-config = Konfigurace `{ $file }` je v pořádku.
doctor-database = Databáze `{ $file }` je v pořádku.
doctor-workspace = Pracovní složka { $name } ({ $agent }, { $path })
doctor-experimental = Podpora agenta { $agent } je experimentální: formát jeho logů nešlo ověřit.
doctor-logs = Logů: { $logs }, relací: { $sessions }, přeskočených záznamů: { $skipped }. Nejnovější událost: { $when }.
doctor-no-events = Nenašly se žádné události (logů: { $logs }). Zkontroluj `path` a `agent`, nebo na logy ukaž klíčem `sessions`.
doctor-files = Upravovat lze: { $files }
doctor-no-files = Žádný soubor nelze upravovat. Vytvoř agentovi soubor s instrukcemi, nebo ho přidej do gitu, je-li ignorován.
doctor-git = git je použitelný, ve větvi `{ $branch }`.
doctor-asking-model = Zkouším model krátkým a pak dlouhým zadáním…
doctor-model = Model `{ $name }` odpovídá a streamuje.
doctor-context = Přijme zadání pro kontext o velikosti { $tokens } tokenů.
doctor-verdict = { $count ->
    [0] Žádná kontrola neselhala.
    [one] Jedna kontrola selhala.
    [few] { $count } kontroly selhaly.
   *[other] { $count } kontrol selhalo.
}
doctor-file-refused = Agent ze souboru `{ $file }` nenačítá nic, protože jeho kontrole vadí `{ $words }`. Přeformuluj to.
