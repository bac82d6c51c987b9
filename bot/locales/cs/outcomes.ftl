## Šance a výsledky

odds = Šance, že to pomůže: odhadem ~{ $odds } %.
odds-correction = Opravuje nepravdivý údaj v souboru, který je v tu chvíli v kontextu.
odds-rule = Přidává pevné pravidlo do souboru, který je v tu chvíli v kontextu.
odds-rewording = Mění formulaci v souboru, který je v tu chvíli v kontextu.
odds-gate = Vkládá tvrdé STOP do souboru, který je v tu chvíli v kontextu.
odds-script = Mění skript, a ten funguje, i když agent pravidla nedbá.
odds-judgement = Nechává věc na úsudku agenta.
odds-out-of-context = Soubor v tu chvíli agent nemá v kontextu.
odds-lower-regression = Šance je nižší, protože jedna oprava už selhala.
odds-lower-scattered = Šance je nižší, protože výskyty pocházejí z nesouvisejících situací.
odds-removal = Toto pravidlo nesnížilo výskyt chyby ani na polovinu. Tlačítko Použít ho odstraní, aby soubor nerostl.
shares = Od té doby { V($since_hits) } { $since_hits } { Z($since) } { $since } session; předtím { V($before_hits) } { $before_hits } { Z($before) } { $before }.
shares-none = Od té doby ani jednou za { $since } session; předtím { V($before_hits) } { $before_hits } { Z($before) } { $before }.
shares-untried = Od té doby k tomu nebyla příležitost; předtím { V($before_hits) } { $before_hits } { Z($before) } { $before } session.
verdict-too_early = Na hodnocení je ještě brzy.
verdict-worked = Oprava zabrala.
verdict-no_effect = Bez účinku.
verdict-worse = Zhoršilo se to.
verdict-overwritten = Přepsáno: oprava ze souboru zmizela.
verdict-needs = K vyhodnocení chybí ještě asi { $sessions } session.
verdict-needs-many = Na vyhodnocení je málo dat.
verdict-uncounted = Tuhle chybu pozná jen model, takže zatím není co počítat.
chart-subtitle = Session s chybou z těch, kde mohla nastat
chart-fix = oprava
chart-overwritten = přepsána
odds-lower-unproven = Šance není vyšší, protože z logů není vidět, že tato oprava funguje.
odds-line = Šance odhadem ~{ $odds } % · { $kind ->
    [correction] opravuje chybný řádek
    [rule] nový řádek
    [rewording] mění znění řádku
    [gate] tvrdé STOP
    [script] změna skriptu
   *[judgement] necháno na úsudku agenta
}{ $reach ->
    [always] , načítá se vždy
    [never] , v tu chvíli se nenačítá
   *[then] { "" }
}
odds-adopted = Podle tebe jde o správnou náhradu, takže bez odhadu šance.
odds-none = { $author ->
    [import] Importovaná oprava
   *[owner] ✏️ Tvoje úprava
}, bez odhadu šance.
rehearsed = Vyzkoušeno { $tries }×: bez opravy chyba { $without }×, s ní { $patched }× (`{ $model }`).
verdict-paused = Úloha je pozastavená.
right-first = `{ $form }` fungovalo napoprvé { V($sessions) } { $sessions } { Z($sessions) } { $sessions } session.
fate-back = 🔁 Znovu:
fate-fixed = ✅ Opraveno:
fate-recovered = ✅ V pořádku, už to neselhává:
fate-stopped = ✅ Už se to neděje:
fate-withdrawn = ☑️ Uzavřeno, podle logů už oprava není potřeba:
run-closed = Uzavřeno bez tvého rozhodnutí: { $count }.
status-worked = { $count ->
    [one] Zabrala jedna oprava.
    [few] Zabraly { $count } opravy.
   *[other] Zabralo { $count } oprav.
}{ $calls ->
    [0] { "" }
   *[other] { " " }Ušetřilo to asi { $calls } volání.
}
button-summary = 📅 Posílat týdenní souhrn
button-summary-off = Vypnout týdenní souhrn
summary-is-on = Souhrn ti přijde každou neděli v 18:00.
summary-is-off = Týdenní souhrn je vypnutý.
attachment-refused = ⚠️ Telegram soubor nepřijal. Stejný patch vypíše `reflect export`.
diff-refused = ⚠️ Diff se do zprávy nevejde a jako soubor ho Telegram nepřijal. Přečíst a použít ho můžeš přes `reflect review`.
