## Běhy

push-new = { $new ->
    [one] Nová opakovaná chyba
    [few] { $new } nové opakované chyby
   *[other] { $new } nových opakovaných chyb
}
push-back = { $back ->
    [one] Chyba se po opravě vrátila
    [few] { $back } chyby se po opravě vrátily
   *[other] { $back } chyb se po opravě vrátilo
}
push-again = { $back ->
    [one] Chyba se znovu objevila
    [few] { $back } chyby se znovu objevily
   *[other] { $back } chyb se znovu objevilo
}
push-both = Opakované chyby: nových { $new }, znovu { $back }
push-waiting = { $count ->
    [one] Ke schválení čeká { $count } nález.
    [few] Ke schválení čekají { $count } nálezy.
   *[other] Ke schválení čeká { $count } nálezů.
}
push-undelivered = Zpráva pro uživatele { $owner } čeká na odeslání.
progress-starting = Analyzuji…
progress-reading = Čtu logy: { $workspace }
progress-judging = Model posuzuje
run-window = Období: od { $day }
run-window-all = Období: všechno.
run-read = { $workspace }: { $logs } { $logs ->
    [one] log
    [few] logy
   *[other] logů
}, { $sessions } session, { $calls } volání nástrojů.
run-no-logs = { $workspace }: žádné logy se nenašly. Zkontroluj `path` a `agent`, nebo nastav `sessions`.
run-skipped = { $workspace }: záznamů přeskočených jako neznámé, poškozené či příliš dlouhé: { $skipped }. S chybějícím nebo budoucím časem: { $undated }.
run-judged = { $workspace }: model posoudil { $batches } { $batches ->
    [one] dávku
    [few] dávky
   *[other] dávek
}.{ $waiting ->
    [0] { "" }
   *[other] { " " }Zbývá session: { $waiting }.
}{ $dropped ->
    [0] { "" }
   *[other] { " " }Zahozených nepravdivých citací: { $dropped }.
}
run-tokens = Spotřebovaných tokenů: { $tokens }.
run-cost = Podle poskytovatele to stálo { $amount }.
run-cost-under = Podle poskytovatele to stálo méně než { $amount }.
run-done = Analýza je hotová. { $opened ->
    [0] Nic nového.
    [one] Přibyl jeden nález.
    [few] Přibyly { $opened } nálezy.
   *[other] Přibylo { $opened } nálezů.
}
run-failed = Analýza není úplná. Nově otevřených nálezů: { $opened }.
backlog = Modelu došel čas nebo tokeny a { $sessions ->
    [one] zbývá { $sessions } session
    [few] zbývají { $sessions } session
   *[other] zbývá { $sessions } session
}. Potrvá to ještě asi { $nights } { $nights ->
    [one] noc
    [few] noci
   *[other] nocí
}. Urychlíš to zvýšením `deadline_minutes` nebo `nightly_tokens`.
backlog-leaving = { $sessions ->
    [one] Jedna neposouzená session brzy vypadne
    [few] { $sessions } neposouzené session brzy vypadnou
   *[other] { $sessions } neposouzených session brzy vypadne
} z analyzovaného období. Doženeš to příkazem `reflect analyze --deadline-minutes 240`.
status-title = Stav
status-last = Poslední běh: { $when }
status-never = Zatím neproběhla žádná analýza. Spustí ji `reflect analyze`, v Telegramu `/reflect teď`.
status-next = Příští běh: { $when }
status-no-model = Model není nastavený, takže běží jen detektory.
status-findings = Nálezy: otevřených { $open }, opravených { $applied }{ $paused ->
    [0] { "" }
   *[other] , s pozastavenou úlohou { $paused }
}, sledovaných { $watch }, zamítnutých { $rejected }.
status-grave = Zatím jen jednou, ale vážné:
report-title = reflect: běh { $day }, { $time }
report-status = `{ $id }` ve workspace { $workspace }: { $status }
report-rate = { $rate } na 100 session
report-watched = Sledované ve workspace { $workspace }
and-more = a { $count ->
    [one] { $count } další
    [few] { $count } další
   *[other] { $count } dalších
}
summary-title = Týdenní souhrn
summary-fixed = Opraveno tento týden: { $new }. Celkem: { $total }.
doctor-jobs-changeable = Naplánované úlohy agenta můžu měnit a pozastavovat.
