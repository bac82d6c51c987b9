## Review

status-open = otevřený
status-applied = opravený
status-paused = úloha pozastavena
status-watch = sledovaný
status-rejected = zamítnutý
card-stale = V poslední době se to nestalo. Zvaž zamítnutí.
card-twin = Je to totéž co importovaný nález „{ $title }“? Ten je { $status }.
card-regression = 🔁 Po opravě ({ $day }) je chyba zpět.
card-overwritten-and-back = 🔁 Oprava ({ $day }) zmizela z `{ $file }` a chyba je zpět. Oprava neselhala, něco ji přepsalo.
card-mostly-holds = Zatím se to děje nejvýš z poloviny tak často. Doporučuji: Stačí to.
card-code = ⚠️ Mění se kód, který agent spouští. Přečti si ho pozorně.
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
card-creates-repository = Použitím vznikne v `{ $path }` git repozitář.
card-starts-tracking = Soubor se tím přidá do gitu.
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
card-more-files = Stejný řádek je i { $count ->
    [one] v `{ $file }`, ten přijde hned potom.
   *[other] { V($count) } { $count } dalších souborech. Hned potom přijde `{ $file }`.
}
card-last-file = Tohle je poslední soubor se stejným chybným řádkem.
card-overwritten = 🔁 Oprava ({ $day }) zmizela z `{ $file }`. Něco ji přepsalo, možná deploy.
card-back-after-handled = 🔁 Od { $day } to mělo být vyřešené, ale chyba je zpět.
card-changed-above = ☝️ Na kartě výše je nový diff. Zatím se nic nepoužilo.
card-attachment = Celý diff pro `{ $file }`.
evidence-title = Výskyty: { $total } · strana { $page }/{ $pages }
evidence-speaker = { $kind ->
    [human] ty:
    [reply] agent:
    [machine] zadání:
    [interrupt] (přerušeno)
    [reset] (nová session)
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
button-previous = ‹ Předchozí
button-next = Další ›
button-files = 📁 Jiný soubor
button-discard = 🗑 Zahodit úpravu
button-later = 🕓 Později
button-handled = 👍 Už vyřešeno
button-leave-out = Nechat bez ní
button-restore = ✅ Použít znovu
button-open = Ukázat
button-list = Seznam
button-teach = ✏️ Otevřít a dát pravidlo
button-reject-too = 🚫 Zamítnout i nález
reason-not-a-mistake = Není to chyba
reason-not-worth-a-rule = Nestojí to za pravidlo
reason-reverted = Oprava vrácena

# Vždy seznam slov.
typed-apply = aplikuj použij použít
typed-edit = uprav upravit
typed-skip = přeskoč přeskočit
typed-reject = zamítni zamítnout
typed-move = soubor
typed-discard = zahoď zahodit
typed-later = později
typed-handled = vyřešeno
typed-stop = konec
# Vždy jedno slovo, za /reflect.
typed-history = historie
typed-now = teď
typed-status = stav
typed-list = seznam
typed-note = poznámka
# Vždy seznam frází.
typed-history-question = co jsem už rozhodl, co jsem už rozhodla, co jsem rozhodl, co jsem rozhodla
typed-move-request = dej to do, přesuň to do, přesuň do, zapiš to do

typed-too-late = Napsané rozhodnutí platí jen hned po své kartě, takže se nic nestalo. Tady je znovu.
typed-unknown = Rozumím slovům `použij`, `přeskoč`, `později`, `vyřešeno`, `zamítni`, `uprav: <text>`, `soubor: <název>`, `převezmi`, `pozastav`, `zkopíruj`, `zahoď` a `konec`.
ask-wording = Pošli přesné nové znění, jako text nebo soubor. Než se cokoli použije, uvidíš diff. Teď zní takto:
ask-wish = Popiš změnu, třeba „kratší“ nebo „dej to do skillu“.
ask-reason = Proč to zamítáš? Vyber důvod, nebo napiš vlastní. Po volbě „Už vyřešeno“ chybu dál hlídám, „Později“ ji na týden schová.
ask-rule = Pošli pravidlo tak, jak ho má agent číst. Pak můžeš vybrat soubor, a než se cokoli použije, uvidíš diff.
ask-file = Do kterého souboru to má jít?
ask-note = Co agent udělal špatně? Nejlépe to napiš rovnou jako pravidlo, kterým se má řídit.
ask-workspace = Kterého workspace se to týká?
wish-working = Ptám se modelu. Může to trvat několik minut.
edit-empty = Znění je prázdné. Pošli nějaký text.
edit-unasked = Jestli chceš poslat znění, klepni nejdřív na kartě na Upravit.
edit-not-text = Soubor není text v UTF-8. Ulož ho jako prostý text a pošli znovu.
edit-not-received = Soubor se nepodařilo stáhnout. Pošli ho znovu.
edit-no-file = V tomto workspace není soubor s instrukcemi, kam by pravidlo šlo zapsat. Vytvoř ho.
editor-failed = Editor nefunguje ({ $cause }). Nastav `$EDITOR`.
nothing-to-apply = Tento nález nemá opravu. Můžeš ji napsat přes Upravit.
decided-applied = ✅ Použito
decided-skipped = ⏭ Přeskočeno
decided-rejected = 🚫 Zamítnuto
decided-kept = 👌 Stačí to. Ozvu se, až se to zřetelně zhorší.
decided-postponed = 🕓 Odloženo o týden
decided-handled = 👍 Už vyřešeno
decided-left-out = Zůstane bez opravy
applied = Hotovo: soubor `{ $file }` je upraven (commit `{ $sha }`).
applied-undo = Vrácení: `{ $command } { $sha }` nebo `git revert { $sha }`
applied-swept = Ve stejnou chvíli commitoval někdo jiný a jeho commit vzal tuto změnu s sebou.
applied-undo-part = Vrácení jen této změny: `{ $command } { $sha }`
applied-deployed = ⚠️ Příští deploy tuto opravu smaže; pokud se to stane, ozvu se. Aby zůstala, spusť ve svém zdroji: `reflect export --against . | git apply`
applied-attachment = Oprava souboru `{ $file }` pro `git apply` ve tvém zdroji.
rejected = Zamítnuto: { $reason }
rejection-undone = Rozhodnutí je zrušené.
undo-already = Toto rozhodnutí už je zrušené.
reverted = Commit `{ $old }` v `{ $file }` je vrácen novým commitem `{ $sha }`.
reverted-reopens = Nález ti můžu nabídnout znovu. Jestli o něj nestojíš, zamítni ho.
revert-which = Který commit mám vrátit?
revert-none = Nemám žádný commit, který by šel vrátit.
review-empty = Není co procházet.
review-tally = Hotovo. Použito: { $applied }{ $paused ->
    [0] { "" }
   *[other] , pozastaveno: { $paused }
}, přeskočeno: { $skipped }, zamítnuto: { $rejected }. Otevřených zbývá: { $left }.
terminal-saved = Uloženo jako `{ $file }`.
terminal-write = ✏️ Napsat

history-title = Rozhodnutí, nejdřív změny
history-empty = Zatím žádná rozhodnutí.
history-applied = ✅ Použito v `{ $file }`, commit `{ $sha }`
history-applied-edited = ✅ Použito s tvou úpravou v `{ $file }`, commit `{ $sha }`
history-removed = 🧹 Pravidlo odstraněno z `{ $file }`, commit `{ $sha }`
history-reverted = ↩️ Vráceno v `{ $file }`, commit `{ $sha }`
history-skipped = ⏭ Přeskočeno { $count }×
history-rejected = 🚫 Zamítnuto: { $reason }
history-unrejected = ↩️ Rozhodnutí zrušeno
history-good-enough = 👌 Stačí to
history-handled = 👍 Už vyřešeno
history-postponed = 🕓 Odloženo o týden
history-left-out = Ponecháno bez opravy
note-known = Tohle už je nahlášené jako `{ $id }` a rozhodnuté.
finding-unknown = Nález `{ $id }` neznám.
handled = Hlídám to dál a ozvu se, kdyby se to vrátilo.
list-open = Otevřené: { $count }
list-applied = Opravené: { $count }
list-applied-or-paused = Opravené či pozastavené: { $count }
list-watch = Sledované: { $count }
list-rejected = Zamítnuté: { $count }
list-everywhere = Všechny workspace
list-hidden = 🕓 Odloženo do { $day }
