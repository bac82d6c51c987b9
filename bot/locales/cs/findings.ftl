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
