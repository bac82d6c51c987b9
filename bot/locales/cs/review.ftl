## Revize

status-open = otevřený
status-applied = opravený
status-watch = sledovaný
status-rejected = zamítnutý
card-stale = V poslední době se to nestalo. Zvaž zamítnutí.
card-twin = Je to totéž co nález „{ $title }“ z dřívějšího skriptu? Ten je { $status }.
card-regression = 🔁 Chyba se vrátila (oprava: { $day }).
card-vanished = 🔁 Oprava ({ $day }) zmizela z `{ $file }` a chyba je zpět. Oprava neselhala, něco ji přepsalo.
card-mostly-holds = Oprava většinou drží. Doporučuji: Stačí to.
card-code = ⚠️ Mění se kód, který agent spouští. Přečtěte si ho pozorně.
card-deployed = ⚠️ Příští deploy tuto opravu smaže, pokud ji nepřeneseš i do zdroje.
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
card-starts-tracking = Git tento soubor začne sledovat.
card-branch = Commit půjde do větve `{ $branch }`.
card-repository = Jde o repozitář `{ $path }`.
card-publishes = ⚠️ { $tracking ->
    [ignored] Soubor `{ $file }` git ignoruje
    [hidden] Místní úpravy souboru `{ $file }` git záměrně přehlíží
   *[other] Soubor `{ $file }` git nesleduje
}. Když opravu použiješ, commitnu ho celý do repozitáře, který má remote, a příští push ho odešle na `{ $remotes }`. Použij ji, jen pokud tam smí.
card-wakes-template = ⚠️ V `{ $file }` je zatím výchozí text, který agent nenačítá. Po jakékoli změně ho začne načítat celý, i to, co v diffu není.
card-diff-attached = Diff se do zprávy nevejde. Celý je v souboru výše.
card-outdated = Toto tlačítko už neplatí, nic se nestalo.
card-stale-but-wrong = V poslední době se to nestalo, ale chybný pokyn tam pořád je.
card-write-rule = Návrh opravy nemám. Pravidlo můžeš napsat po svém.
card-more-files = Stejný řádek je i v { $count ->
    [one] `{ $file }`, ten přijde hned potom.
   *[other] { $count } dalších souborech. Hned potom přijde `{ $file }`.
}
card-last-file = Tohle je poslední soubor se stejným chybným řádkem.
evidence-title = Výskyty: { $total } · strana { $page }/{ $pages }
evidence-speaker = { $kind ->
    [human] vy:
    [reply] agent:
    [machine] zadání:
    [interrupt] (přerušeno)
    [reset] (nová relace)
    [reload] (instrukce načteny znovu)
   *[other] systém:
}
evidence-alike = a ještě { $count }× totéž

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
button-previous = ‹ Předchozí
button-next = Další ›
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
applied-swept = Ve stejnou chvíli commitoval někdo jiný a jeho commit vzal tuto změnu s sebou.
applied-undo-part = Vrácení jen této změny: `{ $command } { $sha }`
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
