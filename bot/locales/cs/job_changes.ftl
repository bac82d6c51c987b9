## Changing and pausing a scheduled job

job-applied = Hotovo: úloha „{ $job }“ má od příštího běhu nový prompt (commit `{ $sha }`).
job-reverted = Úloha „{ $job }“ má od příštího běhu zase původní prompt. Commit `{ $old }` je vrácen novým commitem `{ $sha }`.
job-was-paused = Úloha „{ $job }“ je pozastavená (commit `{ $sha }`).
job-was-resumed = Úloha „{ $job }“ zase běží podle plánu (commit `{ $sha }`).
job-undo = Vrácení: `{ $command } { $sha }`
history-paused = ⏸ Úloha „{ $job }“ pozastavena, commit `{ $sha }`
history-of-job = { $verb ->
    [APPLIED-EDITED] ✅ Použito s tvou úpravou v úloze
    [REMOVED] 🧹 Pravidlo odstraněno z úlohy
    [REVERTED] ↩️ Vráceno v úloze
   *[APPLIED] ✅ Použito v úloze
} „{ $job }“, commit `{ $sha }`
card-job-loses-grants = OpenClaw zapomene všechna povolení „Always allow“, která tato úloha má. Vrácení změny je neobnoví.

## Why the agent's way is not available

job-program-missing = Úlohy měnit nemůžu, protože nenacházím program `{ $program }`. Přidej ho do PATH, se kterou reflect běží.
job-config-missing = Úlohy měnit nemůžu, protože nenacházím `config.json` nanobota pro `{ $path }`. Spouštěj reflect pod stejným uživatelem jako nanobota.
job-web-channel-off = Úlohy měnit nemůžu, protože nanobot má vypnuté webové rozhraní. Zapni `channels.websocket.enabled` v `{ $file }` a nanobota restartuj.
job-web-channel-elsewhere = Úlohy měnit nemůžu, protože k webovému rozhraní nanobota se připojuji jen přes místní port bez TLS. Viz `channels.websocket` v `{ $file }`.
job-variable-missing = Úlohy měnit nemůžu, protože `{ $file }` bere heslo webového rozhraní z proměnné `{ $name }`. Nastav ji i pro reflect.
job-store-copied = Úlohy měnit nemůžu, protože `{ $file }` může být jen kopie: vede k němu nastavení `sessions`. Pokud agent běží tady, to nastavení smaž.
job-built-in = „{ $job }“ je vestavěná úloha agenta a mění se jen v jeho konfiguraci.

## Why a change was not made

job-gone = Ta úloha už neexistuje, nic se nezměnilo.
job-changed = Prompt úlohy „{ $job }“ se od zobrazení karty změnil, proto jsem do něj nezasáhl.
job-gateway-down = Gateway agenta neodpovídá, úloha „{ $job }“ se nezměnila. Spusť `{ $command }` a zkus to znovu.
job-refused = Agent úlohu „{ $job }“ nezměnil: { $cause }
job-not-changed = Agent požadavek přijal, ale v úloze „{ $job }“ změna není. Zkontroluj, že nastavení reflectu ukazuje na agenta, který ji spouští.
job-busy = Jiná změna úlohy „{ $job }“ může být ještě na cestě, nic se nezměnilo. Zkus to za pět minut.
job-unanswered = Agent neodpověděl a úloha „{ $job }“ je zatím beze změny. Pokud se změna ještě projeví, zaznamenám ji sám.
job-unsettled = Úlohu „{ $job }“ se nedaří znovu načíst ({ $cause }), takže možná změněná je. Až se to spraví, zaznamenám to sám.
job-unrecorded = Úloha „{ $job }“ je změněná, ale nepodařilo se to zaznamenat ({ $cause }). Až se to spraví, zaznamenám to sám.
job-prompt-empty = Úloha „{ $job }“ by zůstala bez promptu, nic se nezměnilo.
job-paused-already = Úloha „{ $job }“ už je pozastavená.
job-resumed-already = Úloha „{ $job }“ už pozastavená není.
job-revert-conflict = Tato část promptu úlohy „{ $job }“ se mezitím změnila, proto jsem nic nevrátil. Vrať nejdřív pozdější opravu, nebo o změnu požádej agenta.
