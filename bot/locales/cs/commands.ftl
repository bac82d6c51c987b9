## Příkazy

cli-about = Najde chyby, které tvůj AI agent opakuje, a s tvým schválením je opraví.
cli-run = spustí bota pro Telegram, který v noci analyzuje logy a posílá ti nálezy
cli-analyze = jednou přečte a analyzuje logy
cli-findings = vypíše nálezy od nejnaléhavějšího
cli-stats = ukáže velikost logů a co by běh poslal modelu
cli-review = projde otevřené nálezy v terminálu
cli-history = vypíše rozhodnutí, nejdřív změny
cli-revert = vrátí commit reflectu novým commitem
cli-init = najde agenty na tomto stroji a zapíše konfiguraci
cli-doctor = zkontroluje nastavení
cli-demo = předvede vše na ukázkových logech
cli-import = naimportuje findings.jsonl ze skriptu reflect, který běžel jako cronová úloha nanobota
cli-note = nahlásí chybu a nabídne diff ke schválení
cli-export = vypíše použité opravy jako patch pro git apply
flag-config = konfigurační soubor
flag-version = vypíše verzi
flag-window-days = jen posledních N dní; 0 znamená všechno
flag-deadline-minutes = po N minutách už modelu nepošle další dotaz
flag-dry-run = zapíše zadání pro model, nic neodešle a nic nezaznamená
flag-all = s --dry-run: i to, co už bylo posouzeno
flag-status = jen nálezy v tomto stavu
flag-json = vypíše JSON
flag-sha = hash commitu
flag-file = soubor findings.jsonl k importu
flag-workspace-name = jen workspace s tímto názvem
flag-id = začít tímto nálezem
flag-text = chyba, nejlépe rovnou jako pravidlo
flag-reject = nález zároveň zamítnout
flag-against = přizpůsobit patch souborům v této složce a vynechat, co už v nich je

all-needs-dry-run = `--all` lze použít jen s `--dry-run`.
analyze-next = { $count ->
    [0] Ke schválení nic nečeká.
   *[other] Ke schválení čeká: { $count }. Spusť `reflect review`.
}
analyze-report = Zpráva z běhu: { $file }
dry-run-done = Zadání jsou v { $path } (dávek: { $batches }, oprav: { $patches }). Nic se neodeslalo ani nezaznamenalo.
findings-watched = { $count ->
    [0] Žádné nálezy.
   *[other] Dalších zatím jen sledovaných: { $count }. Vypíše je `--status watch`.
}
stats = Logy: { $log_bytes } B. Výtah pro model: { $digest_bytes } B ({ $share } %).
    Běh by teď potřeboval: dávek { $batches }, tokenů nejvýše { $tokens }.
import-which = Urči workspace přepínačem `--workspace`: { $names }.
import-empty = V `{ $file }` není žádný řádek s objektem JSON s polem `pattern`. Na každém řádku má být jeden objekt, ne seznam JSON.
import-bad-date = `{ $file }`: datum opravy `{ $value }` není jednoznačné, takže se nic nepřevzalo. Zapiš ho jako `2026-11-04`.
import-bad-lines = `{ $file }`: řádků přeskočených, protože nejsou JSON s polem `pattern`: { $count } ({ $lines }).
import-done = Načtených vzorů: { $patterns } (nových { $new }, zamítnutých { $rejected }, opravených { $applied }). Ostatní se sledují, dokud je logy nepotvrdí.
import-cron = Pokud skript, který tento soubor psal, ještě běží jako cronová úloha, vypni ho, ať agenta neupravujeme oba.
import-open = Otevřených s opravou, která pořád sedí: { $count }. Čekají na tvé rozhodnutí.
demo-intro = Tyto logy jsou ukázkové, vymyšlené pro demo. Analýza i commity jsou skutečné a zůstanou v { $path }.
demo-next = Porozhlédnout se můžeš přes `{ $command } --config { $config } history`
    Co dál: `{ $command } analyze` přečte logy tvého agenta a `{ $command } init` nastaví bota.
export-empty = Není žádná oprava k exportu.
export-no-folder = `--against` potřebuje složku, ale `{ $folder }` složka není.
export-misfit = Vynecháno: `{ $sha }`. Jeho řádky v `{ $file }` se změnily, nebo sousedí s tajným údajem. Přenes ho ručně.
workspace-not-configured = Workspace `{ $name }` neexistuje. Nastavené jsou: { $names }.
