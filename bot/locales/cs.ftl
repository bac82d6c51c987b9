# Všechno, co majitel čte, česky. `Zpětné apostrofy` označují kód.

## Data

format-day = d. M.
format-day-and-year = d. M. y
when-today = dnes { $time }
when-yesterday = včera { $time }
when-tomorrow = zítra { $time }
when-other = { $day } { $time }

## Co agent dělá špatně

title-missing-path = { $found ->
    [path] Používá chybnou cestu `{ $subject }`
    [command] Hledá `{ $subject }` ze špatné složky
   *[no] Hledá neexistující `{ $subject }`
}
title-wrong-folder = Ztrácí přehled, ve které složce shell je
title-missing-command = Spouští `{ $subject }`, ale ten není v PATH
title-unmatched-glob = Používá zástupné znaky, na kterých shell skončí
title-stale-edit = Upravuje soubory zpaměti
title-unread-edit = Upravuje soubory, aniž by je přečetl
title-ambiguous-edit = Upravuje text, který je v souboru vícekrát
title-unknown-tool = Volá nástroj `{ $subject }`, který nemá
title-bad-arguments = Volá `{ $tool }` se špatnými argumenty
title-closed-input = Píše procesu, který má zavřený vstup
title-blocked = Stále zkouší `{ $subject }` tam, kde to ochrana zakazuje
title-failing-call = { $found ->
    [command] Stále píše `{ $wrong }`, což selhává
    [argument] Volá `{ $tool }` s `{ $wrong }`, což selhává
   *[no] Stále používá `{ $subject }` způsobem, který selhává
}
title-blind-retry = Opakuje neúspěšné volání beze změny
title-runaway-turn = Točí se během tahu v kruhu
title-shell-habit = Používá shell tam, kde má vlastní nástroj
title-broken-tool = Spoléhá na rozbitý nástroj `{ $subject }`
title-outage = Často se nedostane k `{ $subject }`
title-provider-error = Poskytovatel modelu opakovaně selhává
title-dying-job = Plánovaná úloha `{ $subject }` opakovaně padá
title-watchdog = Hlídač nečinnosti opakovaně ukončuje úlohu `{ $subject }`

diagnosis-missing-path = Tam, kde agent pracuje, `{ $subject }` neexistuje.
diagnosis-wrong-folder = Dřívější `cd` zůstává v platnosti, takže se relativní cesta jako `{ $subject }` hledá jinde.
diagnosis-missing-command = Shell agenta `{ $subject }` nenajde, takže se příkaz vůbec nespustí.
diagnosis-unmatched-glob = Když vzor ničemu neodpovídá, tento shell příkaz vůbec nespustí.
diagnosis-stale-edit = Text, který má `{ $tool }` nahradit, v souboru není: agent ho píše zpaměti, nebo se od přečtení změnil.
diagnosis-unread-edit = `{ $tool }` odmítne soubor, který nebyl přečten, takže se úprava píše dvakrát.
diagnosis-ambiguous-edit = `{ $tool }` dostává příliš málo textu, než aby poznal, o které místo jde.
diagnosis-unknown-tool = Takový nástroj neexistuje, takže volání musí selhat.
diagnosis-bad-arguments = Nástroj volání odmítne ještě před spuštěním: `{ $error }`
diagnosis-closed-input = Proces byl spuštěn bez otevřeného stdin, takže k němu nedorazí, co `{ $tool }` posílá.
diagnosis-blocked = Volání je pokaždé odmítnuto a agent to předem neví: `{ $error }`
diagnosis-failing-call = V různých relacích selhává stejně: `{ $error }`
diagnosis-blind-retry = Po chybě udělá totéž volání znovu a dostane tutéž chybu.
diagnosis-runaway-turn = Opakuje volání se stejným výsledkem, nebo narazí na limit iterací.
diagnosis-shell-habit = Spouští v shellu { $subject }, ačkoli má { $tool }, kde nemusí řešit uvozovky a výstup je kratší.
diagnosis-broken-tool = Selhává s jakýmikoli argumenty: `{ $error }`
diagnosis-outage = Je to chyba prostředí, ne agenta: `{ $error }`
diagnosis-provider-error = Je to chyba prostředí, ne agenta: `{ $error }`
diagnosis-dying-job = Její běhy končí bez odpovědi. Je to chyba prostředí, ne agenta: `{ $error }`
diagnosis-watchdog = Hlídač nečinnosti ji ukončil, když čekala na nestreamovanou odpověď. Model nejspíš ještě pracoval, i když oznámení v chatu říká „provider timeout“.

advice-broken-tool = Nástroj potřebuje opravu, ne pravidlo. Opravte ho, nebo ho agentovi odeberte.
advice-outage = Zkontrolujte službu, její přihlašovací údaje a přístup agenta k síti.
advice-provider-error = Zkontrolujte stav poskytovatele, klíč a limity, nebo agentovi nastavte záložní model.
advice-dying-job = Spusťte úlohu ručně a opravte, co uvádí její chyba.
advice-watchdog = Nejdřív zmenšete vstup úlohy. Potom zvyšte `HERMES_CRON_TIMEOUT` a zapněte streamování, pokud to vaše verze umí.
advice-exists-now = `{ $path }` už existuje, takže není co opravovat.
advice-words-exhausted = Formulace jsou vyčerpané. Dalším krokem je kontrola ve skriptu nebo v hooku.
advice-awaits-model = Model zatím opravu nenavrhl. Zkusí to při nejbližší příležitosti.
advice-by-model = Názor modelu: { $reason }
advice-no-rule = Z logů není vidět, jak to obejít. Opravte, co uvádí chyba.

rescue-worked = { $sessions ->
    [one] Jednou pak fungovalo `{ $new }`.
    [few] Pak fungovalo `{ $new }` ({ $sessions } relace).
   *[other] Pak fungovalo `{ $new }` ({ $sessions } relací).
}
rescue-on-disk = V pracovní složce je `{ $new }`.
retried = Beze změny to zopakoval { $count }×.
counts = { $times }× · relace: { $sessions }/{ $total } · naposledy { $when }
counts-none = V logu se zatím neobjevilo.
cost = Stálo to { $calls } { $calls ->
    [one] zbytečné volání
    [few] zbytečná volání
   *[other] zbytečných volání
}{ $kilobytes ->
    [0] { "" }
   *[other] , { $kilobytes } kB znovu čteného výstupu
}
cause-wrong = Příčina: říká mu to řádek { $line } v `{ $file }`.
cause-ignored = Řádek { $line } v `{ $file }` to už říká, ale agent ho ignoruje.
cause-calls = Volat ho agentovi ukládá řádek { $line } v `{ $file }`.
cause-missing-rule = Žádná instrukce to neřeší.
onset = Začalo to { $day }, po { $sessions } { $sessions ->
    [one] relaci
   *[other] relacích
} bez této chyby.
onset-commit = Právě tehdy chybný řádek přinesl { $by ->
    [agent] agentův vlastní commit
    [reflect] commit reflectu
   *[owner] váš commit
} `{ $sha }`.
claim = Dřívější skript uváděl (neověřeno): výskytů { $times }, relací { $sessions }.
held = Model to pozdržel jako běžnou práci: { $reason }

## Šance a výsledky

odds = Šance, že to pomůže: odhadem ~{ $odds } %.
odds-correction = Opravuje nepravdivý údaj v souboru, který je v tu chvíli v kontextu.
odds-rule = Přidává pevné pravidlo do souboru, který je v tu chvíli v kontextu.
odds-rewording = Mění formulaci v souboru, který je v tu chvíli v kontextu.
odds-gate = Vkládá tvrdé STOP do souboru, který je v tu chvíli v kontextu.
odds-script = Mění skript, a ten se nedá přemluvit.
odds-judgement = Nechává věc na úsudku agenta.
odds-out-of-context = Soubor v tu chvíli není v kontextu.
odds-lower-regression = O stupeň méně, protože jedna oprava už selhala.
odds-lower-scattered = O stupeň méně, protože výskyty pocházejí z nesouvisejících situací.
odds-removal = Toto pravidlo chybu nesnížilo ani na polovinu. Tlačítko Použít ho odstraní, aby soubor nerostl.
shares = Relace s chybou předtím: { $before_hits }/{ $before }, od opravy: { $since_hits }/{ $since }.
verdict-too_early = Na hodnocení je ještě brzy.
verdict-worked = Oprava zabrala.
verdict-no_effect = Bez účinku.
verdict-worse = Zhoršilo se to.
verdict-overwritten = Přepsáno: oprava ze souboru zmizela.
verdict-needs = Chce to ještě asi { $sessions } { $sessions ->
    [one] relaci
    [few] relace
   *[other] relací
}.
verdict-needs-many = S tak malým srovnáním to možná jasné nebude nikdy.
chart-subtitle = Relace s chybou z těch, kde mohla nastat
chart-fix = oprava

## Revize

status-open = otevřený
status-applied = opravený
status-watch = sledovaný
status-rejected = zamítnutý
card-workspace = Pracovní složka: { $name }
card-stale = Zastaralé: v analyzovaném období se to neobjevilo. Zvažte zamítnutí.
card-twin = Je to totéž co nález „{ $title }“ z dřívějšího skriptu? Ten je { $status }.
card-regression = 🔁 Chyba se vrátila (oprava: { $day }).
card-vanished = 🔁 Oprava ({ $day }) zmizela z `{ $file }` a chyba je zpět. Oprava neselhala, něco ji přepsalo.
card-mostly-holds = Oprava většinou drží. Doporučuji: Stačí to.
card-no-patch = Tohle žádná úprava nespraví.
card-edited = ✏️ Toto je vaše úprava.
card-code = ⚠️ Mění se kód, který agent spouští. Přečtěte si ho pozorně.
card-deployed = ⚠️ Příští nasazení tuto opravu smaže. Po použití přiložím patch pro váš zdroj.
card-grows = Text, který agent načítá pokaždé, se prodlouží o { $size } { $size ->
    [one] znak
    [few] znaky
   *[other] znaků
}.
card-shrinks = Text, který agent načítá pokaždé, se zkrátí o { $size } { $size ->
    [one] znak
    [few] znaky
   *[other] znaků
}.
card-creates-repository = Po použití vznikne v `{ $path }` repozitář gitu.
card-starts-tracking = Po použití začne git soubor sledovat (větev `{ $branch }`).
card-branch = Commit půjde do větve `{ $branch }`.
card-diff-attached = Diff se do zprávy nevejde. Celý je v souboru výše.
card-outdated = Toto tlačítko už neplatí, nic se nestalo.
evidence-title = Výskyty: { $shown }/{ $total }
evidence-speaker = { $kind ->
    [human] vy:
    [reply] agent:
    [machine] zadání:
    [interrupt] (přerušeno)
    [reset] (nová relace)
    [reload] (instrukce načteny znovu)
   *[other] systém:
}

button-apply = ✅ Použít
button-edit = ✏️ Upravit
button-describe = 💬 Popsat změnu
button-evidence = 🔎 Výskyty
button-trend = 📈 Vývoj
button-skip = ⏭ Přeskočit
button-reject = 🚫 Zamítnout
button-good-enough = 👌 Stačí to
button-same = Stejná chyba
button-different = Jiná chyba
button-back = ‹ Zpět
button-stop = ⏹ Konec
button-review = Projít
button-undo = ↩️ Vzít zpět
button-revert = ↩️ Vrátit
button-newer = ‹ Novější
button-older = Starší ›
reason-not-a-mistake = Není to chyba
reason-not-worth-a-rule = Nestojí to za pravidlo
reason-already-handled = Už je vyřešeno

# Vždy seznam slov.
typed-apply = aplikuj použij použít
typed-edit = uprav upravit
typed-skip = přeskoč přeskočit
typed-reject = zamítni zamítnout
typed-stop = konec
# Vždy jedno slovo, za /reflect.
typed-history = historie
typed-now = teď
typed-status = stav

typed-too-late = Napsané rozhodnutí platí jen hned po své kartě, takže se nic nestalo. Tady je znovu.
typed-unknown = Rozumím slovům `použij`, `přeskoč`, `zamítni`, `uprav: <text>` a `konec`. Tady je karta znovu.
ask-wording = Pošlete nové znění, jako text nebo soubor. Než se cokoli použije, uvidíte diff. Teď zní takto:
ask-wish = Popište změnu, třeba „kratší“ nebo „dej to do skillu“.
ask-reason = Proč to zamítáte? Vyberte důvod, nebo napište vlastní.
wish-working = Ptám se modelu. Může to trvat několik minut.
edit-empty = Znění je prázdné. Pošlete nějaký text.
edit-unasked = Chcete-li poslat znění, klepněte nejdřív na kartě na Upravit.
edit-not-text = Soubor není text v UTF-8. Uložte ho jako prostý text a pošlete znovu.
edit-not-received = Soubor se nepodařilo stáhnout. Pošlete ho znovu.
editor-failed = Editor nefunguje ({ $cause }). Nastavte `$EDITOR`.
nothing-to-apply = Tento nález nemá žádnou opravu.
decided-applied = ✅ Použito
decided-skipped = ⏭ Přeskočeno
decided-rejected = 🚫 Zamítnuto
decided-kept = 👌 Stačí to. Ozvu se, až se to zřetelně zhorší.
applied = Hotovo: soubor `{ $file }` je upraven (commit `{ $sha }`).
applied-undo = Vrácení: `{ $command } { $sha }` nebo `git revert { $sha }`
applied-deployed = ⚠️ Příští nasazení tuto opravu smaže. Přeneste přiložený patch do svého zdroje.
rejected = Natrvalo zamítnuto: { $reason }
rejection-undone = Zamítnutí je zrušeno.
undo-already = Toto zamítnutí už je zrušené.
reverted = Commit `{ $old }` v `{ $file }` je vrácen novým commitem `{ $sha }`.
reverted-reopens = Nález je znovu otevřený a dostane jiný návrh opravy.
revert-which = Který commit mám vrátit?
revert-none = Nemám žádný commit, který by šel vrátit.
review-empty = Není co procházet.
review-tally = Hotovo. Použito: { $applied }, přeskočeno: { $skipped }, zamítnuto: { $rejected }. Otevřených zbývá: { $left }.
terminal-saved = Uloženo jako `{ $file }`.
terminal-write = ✏️ Napsat

history-title = Rozhodnutí, od nejnovějšího
history-empty = Zatím žádná rozhodnutí.
history-applied = ✅ Použito v `{ $file }`, commit `{ $sha }`
history-applied-edited = ✅ Použito s vaší úpravou v `{ $file }`, commit `{ $sha }`
history-removed = 🧹 Pravidlo odstraněno z `{ $file }`, commit `{ $sha }`
history-reverted = ↩️ Vráceno v `{ $file }`, commit `{ $sha }`
history-skipped = ⏭ Přeskočeno { $count }×
history-rejected = 🚫 Zamítnuto: { $reason }
history-unrejected = ↩️ Zamítnutí zrušeno
history-good-enough = 👌 Stačí to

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
push-both = Opakované chyby: nových { $new }, po opravě zpět { $back }
push-waiting = { $count ->
    [one] Na revizi čeká { $count } nález.
    [few] Na revizi čekají { $count } nálezy.
   *[other] Na revizi čeká { $count } nálezů.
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
}, { $sessions } { $sessions ->
    [one] relace
    [few] relace
   *[other] relací
}, { $calls } volání nástrojů.
run-no-logs = { $workspace }: žádné logy se nenašly. Zkontrolujte `path` a `agent`, nebo nastavte `sessions`.
run-skipped = { $workspace }: záznamů přeskočených jako neznámé, poškozené či příliš dlouhé: { $skipped }. S chybějícím nebo budoucím časem: { $undated }.
run-judged = { $workspace }: model posoudil { $batches } { $batches ->
    [one] dávku
    [few] dávky
   *[other] dávek
}.{ $waiting ->
    [0] { "" }
   *[other] { " " }Zbývá relací: { $waiting }.
}{ $dropped ->
    [0] { "" }
   *[other] { " " }Zahozených nepravdivých citací: { $dropped }.
}
run-tokens = Spotřebovaných tokenů: { $tokens }.
run-done = Analýza je hotová. { $opened ->
    [0] Nic nového.
    [one] Přibyl jeden nález.
    [few] Přibyly { $opened } nálezy.
   *[other] Přibylo { $opened } nálezů.
}
run-failed = Analýza není úplná. Otevřených nálezů: { $opened }.
backlog = Modelu došel čas nebo tokeny a { $sessions ->
    [one] zbývá { $sessions } relace
    [few] zbývají { $sessions } relace
   *[other] zbývá { $sessions } relací
}. Potrvá to ještě asi { $nights } { $nights ->
    [one] noc
    [few] noci
   *[other] nocí
}. Urychlíte to zvýšením `deadline_minutes` nebo `nightly_tokens`.
backlog-leaving = { $sessions ->
    [one] Jedna neposouzená relace brzy vypadne
    [few] { $sessions } neposouzené relace brzy vypadnou
   *[other] { $sessions } neposouzených relací brzy vypadne
} z analyzovaného období. Doženete to příkazem `reflect analyze --deadline-minutes 240`.
status-title = Stav
status-last = Poslední běh: { $when }
status-never = Zatím neproběhla žádná analýza. Spustí ji `reflect analyze`, v Telegramu `/reflect teď`.
status-next = Příští běh: { $when }
status-no-model = Není nastaven žádný model, takže běží jen detektory.
status-findings = Nálezy: otevřených { $open }, opravených { $applied }, sledovaných { $watch }, zamítnutých { $rejected }.
report-title = reflect: běh { $day }, { $time }
report-status = `{ $id }` ve složce { $workspace }: { $status }
report-rate = { $rate } na 100 relací
report-watched = Sledované ve složce { $workspace }

## Bot

help = V noci čtu logy vašeho agenta a ozvu se, když se nějaká chyba opakuje. Bez vašeho schválení se nic nezmění.
    /reflect — projít nálezy
    `/reflect historie` — rozhodnutí a jak opravy zabraly
    `/reflect teď` — analyzovat hned
    `/reflect stav` — poslední a příští běh
    /revert — vrátit některý můj commit
menu-reflect = Projít nálezy (také: historie, teď, stav)
menu-revert = Vrátit některý commit reflectu
menu-help = Co tento bot dělá
paired = Spárováno. Od teď patřím vám.
pairing-link = Bot zatím nemá majitele. Stanete se jím, když do hodiny otevřete tento odkaz:
bot-running = Běžím jako @{ $name }.
bot-stopped = Zastaveno.
telegram-token-missing = Chybí token Telegramu, takže bot nemůže běžet. Získejte ho od @BotFather a zapište do `{ $file }` jako `telegram.token`, nebo do `REFLECT_TELEGRAM_TOKEN`.
telegram-token-shape = Tohle není token Telegramu: ten má číslice, dvojtečku a pak písmena. Zkopírujte ho od @BotFather znovu.
telegram-token-refused = Telegram token odmítá: je chybný, nebo byl zrušen. Získejte nový od @BotFather.
telegram-token-shared = Tento token patří vašemu agentovi (viz `{ $file }`). Dva programy s jedním tokenem oba ztrácejí zprávy. Založte u @BotFather druhého bota.
telegram-conflict = Telegram hlásí konflikt (409): tento token používá i jiný program, nejspíš váš agent, a oba budou ztrácet zprávy. Založte u @BotFather druhého bota.
telegram-webhook = Telegram hlásí konflikt (409): token má webhook, takže ho používá jiný program. Založte u @BotFather druhého bota.
telegram-blocked = Bot je zablokovaný, nebo nebyl spuštěn. Otevřete jeho chat a stiskněte Start.
telegram-rate-limited = Telegram žádá o pauzu { $seconds } s.
telegram-unreachable = Telegram není dostupný ({ $cause }). Zkontrolujte síť a `api_base`; běžící bot to zkouší dál.
telegram-refused = Telegram odmítl požadavek ({ $cause }).

## Opravy, git a soubory

finding-not-open = Tento nález už není otevřený, nic se nestalo.
diff-changed = Diff už není ten, který jste viděli, takže se nic nezměnilo.
file-changed-meanwhile = Soubor `{ $file }` ve stejnou chvíli commitnul někdo jiný, takže se nic nezměnilo.
patch-text-absent = Nahrazovaný text už v `{ $file }` není, takže se nic nezměnilo.
patch-text-repeated = Nahrazovaný text je v `{ $file }` vícekrát, takže se nic nezměnilo.
patch-changes-nothing = Tím by se v `{ $file }` nic nezměnilo.
patch-past-cap = Agent načítá z `{ $file }` jen prvních { $cap } B a tam už není místo. Zkraťte soubor.
patch-too-long = Znění smí mít nejvýše { $limit } znaků.
patch-invisible = V textu je neviditelný znak nebo znak měnící směr písma ({ $character }). Odstraňte ho.
patch-holds-secret = V textu je zřejmě klíč nebo heslo. Odstraňte je, nebo soubor upravte sami.
patch-encoding = Soubor `{ $file }` není v UTF-8, takže do něj tento text nelze zapsat. Uložte ho v UTF-8.
patch-outside-workspace = Cesta `{ $file }` vede mimo pracovní složku, a tam se nikdy nezapisuje.
patch-target-forbidden = `{ $file }` nepatří k instrukcím agenta, takže se do něj nikdy nezapisuje.
patch-target-private = Soubor `{ $file }` je ignorován v repozitáři, který má remote, a commit by ho mohl zveřejnit. Pokud to nevadí, přidejte ho do gitu sami.
revert-unknown = `{ $sha }` není commit reflectu. Jejich seznam je v historii.
revert-already = Commit `{ $sha }` už je vrácený.
revert-superseded = Změna z `{ $sha }` byla přepsána a znovu použita jako `{ $later }`. Vraťte ten.
revert-commit-missing = Commit `{ $sha }` není v aktuální větvi. Přepněte se zpět do jeho větve.
revert-conflict = Tyto řádky v `{ $file }` se mezitím změnily, takže se nic nestalo. Vraťte nejdřív pozdější opravu, nebo soubor upravte sami.
revert-nothing-left = Tato změna už v `{ $file }` není.
git-missing = git nelze spustit ({ $cause }). Nainstalujte ho.
git-failed = git selhal: { $cause }. Zkontrolujte volné místo a zda reflect smí do repozitáře zapisovat.
git-slow = git neodpověděl do { $seconds } s. Zkontrolujte disk.
git-locked = Repozitář v `{ $path }` je zamčený, takže se nic nezměnilo. Zkuste to znovu; pokud žádný git neběží, smažte soubor `.lock` v `.git`.
git-busy = V `{ $path }` probíhá merge, rebase nebo revert (`{ $marker }`). Nejdřív ho dokončete, nebo zrušte.
git-detached = V `{ $path }` není zvolena žádná větev. Nejdřív se do některé přepněte.
workspace-missing = Pracovní složka `{ $path }` neexistuje. Připojte ji, nebo opravte `path`.
workspace-unknown = Pracovní složka `{ $name }` už v konfiguraci není.
file-unreadable = `{ $file }` nelze přečíst ({ $cause }). Zkontrolujte, zda je soubor celý, a jeho oprávnění.
file-unwritable = Do `{ $file }` nelze zapisovat ({ $cause }). Zkontrolujte volné místo a oprávnění.
file-too-large = Soubor `{ $file }` přesahuje limit { $limit } MiB a nebyl přečten.
log-unpacks-too-large = Soubor `{ $file }` má po rozbalení přes { $limit } MiB a nebyl přečten.
log-unrecognised = Nic v `{ $file }` nevypadá jako log agenta { $agent }. Zkontrolujte `agent`, nebo reflect aktualizujte.
database-failed = Databáze `{ $file }` selhala ({ $cause }). Zkontrolujte volné místo a oprávnění.
database-newer = Databáze `{ $file }` je z novějšího reflectu (formát { $found }; tento zná { $known }) a zůstala nedotčená. Aktualizujte reflect.
busy = { $lock ->
    [bot] Nad `{ $path }` už běží jiný bot. Nejdřív ho zastavte.
    [analysis] Analýza už běží.
   *[other] Právě se provádí jiné rozhodnutí. Zkuste to za chvíli.
}
unexpected = Stalo se něco nečekaného ({ $cause }). Podrobnosti jsou v logu procesu.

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

## Konfigurace

config-missing = Soubor `{ $file }` neexistuje. Vytvoří ho `reflect init`.
config-encoding = Soubor `{ $file }` není v UTF-8. Uložte ho v UTF-8.
config-unreadable = `{ $file }` nelze přečíst jako TOML: { $cause }
config-value = `{ $file }`: chyba v `{ $key }`: { $cause }
config-unknown-key = `{ $file }`: klíč `{ $key }` neexistuje. Nemá to být `{ $nearest }`?
config-misplaced-key = `{ $file }`: klíč `{ $key }` neexistuje. Přesuňte `{ $nearest }` nad první sekci.
config-choice = `{ $file }`: `{ $key }` nemůže být `{ $value }`. Nemá to být `{ $nearest }`?
config-time = `{ $file }`: `schedule.analysis` má být čas jako `03:30`, ne `{ $value }`.
config-no-workspace = V `{ $file }` chybí sekce `[[workspace]]` s klíčem `path`.
config-same-name = `{ $file }`: dvě pracovní složky se jmenují `{ $name }`. Dejte každé vlastní `name`.
nothing-found = Na tomto stroji se nenašel žádný agent. Spusťte `reflect init --workspace CESTA`, nebo zkuste `reflect demo`.
comment-language = Konfigurace reflectu. Zkontroluje ji `reflect doctor`.
    Jazyk všeho, co čtete: "en" nebo "cs".
comment-timezone = Pro plán a pro logy, jejichž časy nemají pásmo.
comment-state_dir = Databáze, zprávy z běhů a auditní log.
comment-telegram = `token` je od @BotFather. Bez `allowed_users` vypíše `reflect run` párovací odkaz.
comment-schedule = Kdy běží noční analýza.
comment-model = Libovolné rozhraní kompatibilní s OpenAI. Bez této sekce běží jen detektory.
comment-workspace = Jedna sekce pro každou pracovní složku agenta. Nálezy se ukládají pod jejím `name`.

## Příkazy

cli-about = Najde chyby, které váš AI agent opakuje, a s vaším schválením je opraví.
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
   *[other] Na revizi čeká: { $count }. Spusťte `reflect review`.
}
analyze-report = Zpráva: { $file }
dry-run-done = Zadání jsou v { $path } (dávek: { $batches }, oprav: { $patches }). Nic se neodeslalo ani nezaznamenalo.
findings-watched = { $count ->
    [0] Žádné nálezy.
   *[other] Dalších zatím jen sledovaných: { $count }. Vypíše je `--status watch`.
}
stats = Logy: { $log_bytes } B. Výtah: { $digest_bytes } B ({ $share } %).
    Běh by teď potřeboval: dávek { $batches }, tokenů nejvýše { $tokens }.
import-which = Určete pracovní složku přepínačem `--workspace`: { $names }.
import-empty = V `{ $file }` není žádný řádek s objektem JSON s polem `pattern`. Na každém řádku má být jeden objekt, ne seznam JSON.
import-bad-date = `{ $file }`: datum opravy `{ $value }` není jednoznačné, takže se nic nepřevzalo. Zapište ho jako `2026-11-04`.
import-bad-lines = `{ $file }`: řádků přeskočených, protože nejsou JSON s polem `pattern`: { $count } ({ $lines }).
import-done = Načtených vzorů: { $patterns } (nových { $new }, zamítnutých { $rejected }, opravených { $applied }). Ostatní se sledují, dokud je logy nepotvrdí.
import-cron = Vypněte cronovou úlohu dřívějšího skriptu, ať agenta neupravují oba.
demo-intro = Tyto logy jsou ukázkové, vymyšlené pro demo. Analýza i commity jsou skutečné a zůstanou v { $path }.
demo-next = Porozhlédnout se můžete přes `{ $command } --config { $config } history`
    Co dál: `{ $command } analyze` přečte logy vašeho agenta a `{ $command } init` nastaví bota.

init-exists = Soubor `{ $file }` už existuje. Upravte ho, nebo začněte znovu s `--force`.
init-language = Jazyk / Language ({ $choices }) [{ $default }]:
init-found = Našel jsem:
init-which = Které mám sledovat? Čísla, nebo Enter pro všechny:
init-none-found = Žádného agenta jsem nenašel. Pracovní složka, jako `CESTA` nebo `AGENT:CESTA`:
init-token = V Telegramu pošlete /newbot účtu @BotFather. Token vložte sem, nebo pokračujte bez něj klávesou Enter:
init-token-works = Token funguje: bot je @{ $name }.
init-token-unchecked = Telegram není dostupný, takže token ukládám bez ověření.
init-yes-words = a ano jo ok y yes
init-no-words = n ne no
init-yes = [A/n]
init-no = [a/N]
init-exclude-cli = Vynechat relace `cli:*`, což bývají zkoušky? { $hint }
init-no-model = Bez modelu: detektory fungují i tak. Sekci `[model]` můžete přidat později.
init-model = nanobot používá model `{ $name }` na { $host }. S ním reflect pozná i nepravdivá tvrzení a vaše výtky.
    Dostával by vaše zprávy a odpovědi agenta (zkrácené), volání nástrojů, chybové řádky a soubory s instrukcemi. Klíče a hesla se předem odstraní, osobní údaje ne.
init-catching-up = Dohnat je třeba: dávek { $batches }, tokenů nejvýše { $tokens }, na domácím serveru asi { $minutes } min, během { $nights } { $nights ->
    [one] noci
   *[other] nocí
}.
init-use-model = Použít tento model? { $hint }
init-import = Převzít nálezy dřívějšího skriptu z `{ $file }`? { $hint }
init-written = Soubor `{ $file }` je zapsán a číst ho můžete jen vy.
init-next = Co dál: `reflect run`.
init-next-no-token = Co dál: `reflect analyze` a pak `reflect review`. Bot potřebuje token.

doctor-config = Konfigurace `{ $file }` je v pořádku.
doctor-database = Databáze `{ $file }` je v pořádku.
doctor-workspace = Pracovní složka { $name } ({ $agent }, { $path })
doctor-experimental = Podpora agenta { $agent } je experimentální: formát jeho logů nešlo ověřit.
doctor-logs = Logů: { $logs }, relací: { $sessions }, přeskočených záznamů: { $skipped }. Nejnovější událost: { $when }.
doctor-no-events = Nenašly se žádné události (logů: { $logs }). Zkontrolujte `path` a `agent`, nebo na logy ukažte klíčem `sessions`.
doctor-files = Upravovat lze: { $files }
doctor-no-files = Žádný soubor nelze upravovat. Vytvořte agentovi soubor s instrukcemi, nebo ho přidejte do gitu, je-li ignorován.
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
