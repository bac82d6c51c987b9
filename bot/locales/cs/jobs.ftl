## Naplánované úlohy

jobs-unreadable = Seznam naplánovaných úloh `{ $file }` nelze přečíst ({ $cause }). Agent je možná taky nespouští. Oprav soubor, nebo ho obnov ze zálohy.
jobs-not-listed = V `{ $file }` není seznam úloh. Agent je možná taky nespouští. Oprav soubor, nebo ho obnov ze zálohy.

## Seznam úloh

cli-jobs = vypíše naplánované úlohy a jak dopadly jejich běhy
menu-jobs = Naplánované úlohy a jejich běhy
button-jobs = Úlohy
typed-jobs = úlohy
jobs-none = O žádné naplánované úloze nevím. Umím číst ty, které má nanobot, Hermes a OpenClaw.
jobs-title = Naplánované úlohy ({ $count })
jobs-last = naposledy { $when }
jobs-never = zatím neběžela
jobs-week = Za 7 dní { $runs ->
    [one] 1 běh
    [few] { $runs } běhy
   *[other] { $runs } běhů
}
jobs-week-failed = { $count }× chyba
jobs-week-undelivered = { $count }× nedoručeno
jobs-week-tokens = { $tokens } tokenů
jobs-overdue = ⚠️ Měla běžet { $when } a nespustila se.
jobs-given-up = ⚠️ Agent ji po opakovaných chybách vypnul.
jobs-paused = ⏸ Pozastavená
jobs-mark-ok = proběhla
jobs-mark-failed = chyba
jobs-mark-undelivered = nedoručeno
jobs-mark-skipped = přeskočena
jobs-mark-missed = nespustila se
schedule-once = jednou, { $when }
schedule-daily = denně, { $times }
schedule-weekdays = v pracovní dny, { $times }
schedule-days = { $count ->
    [one] každý den
    [few] každé { $count } dny
   *[other] každých { $count } dní
}
schedule-hours = { $count ->
    [one] každou hodinu
    [few] každé { $count } hodiny
   *[other] každých { $count } hodin
}
schedule-minutes = { $count ->
    [one] každou minutu
    [few] každé { $count } minuty
   *[other] každých { $count } minut
}
schedule-seconds = { $count ->
    [one] každou sekundu
    [few] každé { $count } sekundy
   *[other] každých { $count } sekund
}
