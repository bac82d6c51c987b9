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
jobs-finding = ⚠️ Otevřený nález `{ $id }`: { $title }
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

## Nálezy o úlohách

title-dying-job = { $detail ->
    [undelivered] Výsledky úlohy `{ $subject }` ti nechodí: `{ $error }`
   *[other] Běhy úlohy `{ $subject }` selhávají: `{ $error }`
}
diagnosis-dying-job = { $detail ->
    [undelivered] Běhy svou práci udělají, ale doručení výsledku selže.
   *[other] Běhy končí chybou.
}
repair-job = Najdi krok úlohy `{ $job }`, který touto chybou končí, a oprav ho.
repair-job-delivery = Ověř, že úloha `{ $job }` doručuje přes připojený kanál do chatu, který existuje, a obojí v ní uveď. Důvod najdeš v logu gateway z doby běhu.

title-missed-job = { $detail ->
    [stopped] Naplánované úlohy přestaly běžet: `{ $subject }`
   *[other] Naplánované úlohy se opakovaně nespouštějí: `{ $subject }`
}
diagnosis-missed-job = Úloha se nespustila ani hodinu po čase, na který ji agent naplánoval. Počítám nejvýš jeden takový výpadek denně.
repair-missed-job = { $state ->
    [stopped] Plánovač je součástí agentovy gateway. Spusť ji, a pokud běží, restartuj ji: mohla se zaseknout v některé úloze.
   *[other] Spouštěj agentovu gateway jako službu, která se sama restartuje, na stroji, který se neuspává.
}

title-twin-job = Úloha `{ $subject }` je naplánovaná dvakrát
diagnosis-twin-job = Dvě úlohy mají stejný prompt, časy i příjemce, takže se všechno dělá a posílá dvakrát.
repair-twin-job = Odstraň kopii `{ $job }` (`{ $id }`).

title-sends-twice = Úloha `{ $subject }` posílá svou zprávu dvakrát
diagnosis-sends-twice = V jednom běhu volá `{ $detail }` znovu se stejným textem a příjemcem, přestože první volání uspělo.
repair-sends-twice = Napiš do promptu úlohy `{ $job }`, ať zprávu pošle jednou a pak skončí.

title-quiet-failure = Úloha `{ $subject }` selhává a mlčí o tom: `{ $error }`
diagnosis-quiet-failure = Její poslední volání selže a ona pak odpoví, že není co hlásit. Plánovač to počítá jako úspěšný běh.

title-costly-job = Úloha `{ $subject }` spotřebuje hodně tokenů a nic nedělá
diagnosis-costly-job = Skoro žádný její běh nezapíše soubor, nepošle zprávu ani nemá co hlásit.
repair-costly-job = Úloha `{ $job }` spotřebovala za týden { $tokens } tokenů, { $share } % spotřeby všech úloh. Spouštěj ji méně často, nebo kontrolu přenech skriptu, který model probudí, jen když je něco nového.

## Poskytovatel modelu

title-provider-error = { $detail ->
    [memory] Model potřebuje víc paměti, než stroj má
    [credit] U poskytovatele modelu došel kredit
    [quota] Model opakovaně naráží na limit
    [policy] Nastavení soukromí na účtu ten model vylučuje
    [tools] Model neumí volat nástroje
    [key] Poskytovatel modelu odmítá klíč
    [refused] Poskytovatel modelu odmítá přístup
    [context] Konverzace přerůstají kontext modelu
    [model] Poskytovatel ten model nemá
    [empty] Model opakovaně vrací prázdné odpovědi
   *[other] Poskytovatel modelu opakovaně selhává
}
diagnosis-provider-error = Agent pak vůbec neodpoví: `{ $error }`
repair-provider = { $cause ->
    [memory] Nahraď ho modelem, který se do paměti vejde, i tam, kde je jen záložní.
    [credit] Dobij kredit, nebo změň model.
    [quota] Zvyš limit. Pokud ho spotřebují naplánované úlohy, spouštěj je méně často.
    [policy] Vyber model, který nastavení soukromí na účtu dovoluje, nebo zvaž jejich změnu u poskytovatele.
    [tools] Vyber model nebo jeho poskytovatele, který volání nástrojů podporuje.
    [key] Přihlas se znovu, nebo vyměň klíč.
    [refused] Ověř u poskytovatele, že tento klíč smí tento model používat, a to i z této země.
    [context] Začínej nové session dřív, nebo použij model s delším kontextem.
    [model] Oprav název modelu v konfiguraci agenta.
    [empty] Použij spolehlivější model nebo poskytovatele.
    [outages] Stejně selhává víc modelů, takže zkontroluj síť a server nebo proxy, které mají společné.
   *[other] Zkontroluj stav poskytovatele a síť, nebo dej agentovi záložní model.
}
repair-quota = { $models ->
    [0] Zvyš limit, nebo dej agentovi záložní model.
    [1] Zvyš limit, nebo dej agentovi záložní model.
   *[other] Zvyš limit, který chyba uvádí, nebo část práce přesuň na levnější model či k jinému poskytovateli. Když session začínáš častěji znovu, je každý tah levnější.
}
repair-quota-jobs = Na naplánované úlohy připadá { $share } % agentových tahů, hlavně na `{ $jobs }`. Spouštěj je méně často nebo s levnějším modelem, případně zvyš limit.

## Rada podle druhu chyby

repair-for = { $cause ->
    [disabled] Toto použití `{ $subject }` agentova konfigurace zakazuje. Odstraň ho z úlohy či instrukce, která k němu vede. Povol ho, jen pokud o tu pojistku nestojíš.
    [hook] Tato volání `{ $subject }` odmítá hook a agent se nedozví proč. Ať mu důvod vypisuje, a jeho pravidla napiš do agentových instrukcí.
    [waits] `{ $subject }` často nedostane odpověď včas. Ať agent ověří, jestli se práce přesto udělá, a pak čeká déle nebo si odpověď vyzvedne později.
    [unlinked] Kanál, přes který `{ $subject }` posílá zprávy, v těch chvílích nebyl připojený. Pokud není dosud, restartuj agentovu gateway. Pokud to nepomůže natrvalo, kanál v ní zapni nebo znovu propoj.
    [name] `{ $subject }` dostává název, který nezná. Nech agenta vypsat existující názvy a ten přesný napiš do instrukce nebo úlohy, která k volání vede.
    [recipient] Nastav pro `{ $subject }` kanál a id chatu, do kterého agent smí psát.
    [login] Dej `{ $subject }` platný klíč nebo přihlášení: žádné nemá, nebo vypršelo.
    [model] Model, který `{ $subject }` používá, už není k dispozici. Nastav v agentově konfiguraci některý současný.
    [limit] `{ $subject }` volá svou službu víc, než je dovoleno. Ať volá méně často, nebo tam zvyš limit.
    [disk] Uvolni místo na disku, na který `{ $subject }` zapisuje.
    [module] Nainstaluj chybějící balíček do prostředí, ve kterém `{ $subject }` běží.
    [program] Nainstaluj chybějící program, nebo ať ho `{ $subject }` volá celou cestou.
    [path] Oprav cestu v `{ $subject }`, nebo vrať chybějící soubor. Celá cesta funguje z každé složky.
    [permission] Dej agentovu uživateli k tomu souboru přístup, nebo ať `{ $subject }` použije jiný.
    [push] Srovnej větev, kterou `{ $subject }` pushuje, se vzdálenou, a to bez force.
    [slow] `{ $subject }` překračuje časový limit. Najdi krok, který čeká, a dej mu méně práce nebo vlastní timeout. Limit zvyš, jen když to práce vyžaduje.
    [network] Služba, kterou `{ $subject }` potřebuje, není dostupná. Ověř, že běží, a její adresu.
    [server] Služba, kterou `{ $subject }` volá, opakovaně selhává. Zkontroluj její stav a nech volání později zopakovat.
    [request] Služba odmítá požadavek, který `{ $subject }` posílá, takže opakování nepomůže. Změň požadavek, nebo účet, pod kterým se posílá.
    [code] V kódu `{ $subject }` je chyba. Oprav ji na řádku, který chybové hlášení uvádí.
   *[other] `{ $subject }` selhává z důvodu, který reflect nezná. Ať to agent jednou spustí, dohledá původ této chyby a opraví ho.
}

## Úloha na kartě nálezu

prompt-of-job = Prompt úlohy `{ $job }`
card-jobs-hit = { $count ->
    [one] V úloze `{ $jobs }`.
   *[other] Zasažené úlohy ({ $count }): `{ $jobs }`
}
card-more-jobs = Totéž říká prompt úlohy `{ $job }`. Ten přijde na řadu hned potom.
card-copy-by-hand = Vlož do promptu úlohy tohle, nebo to nech na agentovi:
job-only-in-logs = Tuto úlohu změnit nemůžu, protože mám jen její logy, ne agentův seznam úloh.
ask-job-sentence = Pošli větu, která se má přidat do promptu úlohy `{ $job }`. Než se cokoli použije, uvidíš diff.
button-copy = 📋 Zkopírovat větu
button-pause = ⏸ Pozastavit { $job }
decided-paused = ⏸ Pozastaveno
typed-pause = pozastav pozastavit
typed-handover = zkopíruj zkopírovat
pause-which = Na této kartě není úloha toho jména, kterou by šlo pozastavit.
cause-job-ignored = Prompt úlohy `{ $job }` to už říká, a agent to ignoruje: `{ $text }`
