## Co agent dělá špatně

title-missing-command = { $remedy ->
    [locate-program] Spouští `{ $subject }`, který nemá v PATH
    [add-launcher] Spouští `{ $subject }`, který nemá v PATH
   *[other] Spouští `{ $subject }`, který jeho shell nenajde
}
diagnosis-missing-command = Shell ho nenajde, takže se příkaz vůbec nespustí.

title-outside-venv = Spouští Python mimo prostředí projektu
diagnosis-outside-venv = Python v PATH chybí, nebo nemá balíčky projektu.

title-missing-module = Importuje `{ $subject }`, který jeho Python nenajde
diagnosis-missing-module = Jeho skripty na tom importu skončí.

title-missing-path = { $remedy ->
    [replace-path] Používá špatnou cestu `{ $subject }`
   *[other] Hledá neexistující cestu `{ $subject }`
}
diagnosis-missing-path = Taková cesta tam, kde agent pracuje, není.

title-wrong-folder = Zapomíná, že shell zůstal v podsložce
diagnosis-wrong-folder = Dřívější `cd`, většinou do `{ $subject }`, pořád platí, takže se cesty od kořene projektu nenajdou.

title-misnamed-note = Hledá denní poznámky pod špatným názvem `{ $subject }`
diagnosis-misnamed-note = Poznámky mají za datem ještě téma, takže takový soubor nikdy neexistuje.

title-guessed-date = Při čtení denních poznámek si datum vymýšlí
diagnosis-guessed-date = Hledá poznámky ze dnů o týdny či měsíce vedle, a začíná tak bez těch čerstvých.

title-rejected-word = { $remedy ->
    [drop-wrapper] Spouští `{ $detail }` přes `{ $subject }`, který ho odmítá
   *[other] Volá `{ $subject }` s neexistujícím { $role ->
        [option] přepínačem
        [subcommand] podpříkazem
       *[argument] argumentem
    } `{ $detail }`
}
diagnosis-rejected-word = Program to odmítá: `{ $error }`

title-guessed-usage = Hádá podpříkazy a přepínače `{ $subject }`
diagnosis-guessed-usage = Zkouší tvary, které neexistují, například: `{ $error }`

title-guessed-columns = Hádá názvy tabulek a sloupců
diagnosis-guessed-columns = Dotaz selže: `{ $error }`

title-guessed-code = Hádá, co nabízí modul `{ $subject }`
diagnosis-guessed-code = Jeho kód skončí na `{ $error }`

title-guessed-scripts = Hádá, jak se volají skripty jeho vlastních skillů
diagnosis-guessed-scripts = Vymýšlí si jejich cesty, přepínače a funkce, například: `{ $error }`

title-repeated-lookup = { $detail ->
    [schema] Pořád znovu zjišťuje tytéž tabulky
    [file] Pořád znovu hledá `{ $subject }`
   *[help] Pořád znovu čte nápovědu `{ $subject }`
}
diagnosis-repeated-lookup = Odpověď najde, ale do příští session ji zapomene.

title-stale-edit = Upravuje soubory podle textu, který v nich není
diagnosis-stale-edit = Nahrazovaný text píše zpaměti či odhadem, nebo se soubor od přečtení změnil.

title-tab-edit = Při úpravách špatně počítá tabulátory
diagnosis-tab-edit = Řádky přečetl, ale jeho starý text se od nich liší odsazením.

title-spacing-edit = Při úpravách plete mezery
diagnosis-spacing-edit = Řádky přečetl, ale jeho starý text se od nich liší mezerami nebo zalomením.

title-busy-file-edit = Upravuje `{ $detail }` podle zastaralé představy
diagnosis-busy-file-edit = Soubor se mezi jeho tahy mění, takže nahrazovaný text už v něm není.

title-unread-edit = Upravuje soubory dřív, než je přečte
diagnosis-unread-edit = `{ $subject }` takový soubor odmítne, takže každou úpravu píše dvakrát.

title-changed-edit = Upravuje soubory, které se od přečtení změnily
diagnosis-changed-edit = `{ $subject }` takový soubor odmítne, takže každou úpravu píše dvakrát.

title-ambiguous-edit = Upravuje text, který je v souboru víckrát
diagnosis-ambiguous-edit = `{ $subject }` dostane příliš málo textu na to, aby poznal správné místo.

title-large-read = Zkouší číst velké soubory celé
diagnosis-large-read = `{ $subject }` je odmítne.

title-closed-input = Píše procesu, který má zavřený vstup
diagnosis-closed-input = Proces běží bez otevřeného stdin, takže k němu od `{ $subject }` nic nedorazí.

title-memory-full = Ukládá do paměti, která je plná
diagnosis-memory-full = Zápis je odmítnut, takže musí krátit a zkoušet znovu.

title-outside-workspace = Sahá na soubory mimo svůj workspace
diagnosis-outside-workspace = Pojistka to odmítne s jakýmkoli programem.

title-unanswered = Čeká na schválení, které nikdo nedá
diagnosis-unanswered = Volání potřebuje tvoje schválení, včas ho nedostane a propadne.

title-unknown-tool = Volá nástroj `{ $subject }`, který nemá
diagnosis-unknown-tool = Takové volání nemůže uspět.

title-unknown-skill = Volá skill `{ $subject }`, který neexistuje
diagnosis-unknown-skill = Takové volání nemůže uspět.

title-bad-arguments = { $remedy ->
    [supply-parameter] Volá `{ $subject }` bez `{ $detail }`
    [none] `{ $subject }` opakovaně odmítá volání: `{ $error }`
    [stated-rule] `{ $subject }` opakovaně odmítá volání: `{ $error }`
   *[other] Volá `{ $subject }` se špatným parametrem `{ $detail }`
}
diagnosis-bad-arguments = Nástroj volání odmítne: `{ $error }`

title-time-limit = { $remedy ->
    [longer-timeout] Spouští `{ $subject }` s příliš krátkým časovým limitem
   *[other] `{ $subject }` pořád naráží na časový limit
}
diagnosis-time-limit = Limit vyprší dřív, než příkaz doběhne, a čekání přijde vniveč.

title-blocked = Zkouší `{ $subject }`, které pojistka odmítá
diagnosis-blocked = Agent to předem neví: `{ $error }`

title-refusing-site = Stahuje `{ $subject }` přes `{ $detail }`, což web blokuje
diagnosis-refusing-site = Místo obsahu dostane odmítnutí nebo blokovací stránku.

title-credentials = Přihlášení k `{ $subject }` už nefunguje
diagnosis-credentials = Každé volání je odmítnuto: `{ $error }`

title-broken-tool = Spoléhá na nástroj `{ $subject }`, který je rozbitý
diagnosis-broken-tool = Selhává, ať dostane cokoli: `{ $error }`

title-unexplained = `{ $subject }` pořád končí chybou `{ $error }`
diagnosis-unexplained = Stejná chyba se opakuje ve více session.

title-runaway-turn = Zacyklí se: opakuje stejné volání
diagnosis-runaway-turn = V jednom tahu volá totéž znovu a znovu, i když se výsledek nemění.

title-stuck-check = Pořád upravuje, i když se výsledek kontroly nehýbe
diagnosis-stuck-check = I po pěti a více kolech úprav dává kontrola úplně stejný výstup.

title-call-as-text = Posílá volání nástrojů jako text, takže se nespustí
diagnosis-call-as-text = Odpověď obsahuje značky volání a tah skončí bez udělané práce.

title-watchdog = Watchdog opakovaně zabíjí naplánovanou úlohu `{ $subject }`
diagnosis-watchdog = Watchdog nečinnosti ji ukončil, když čekala na nestreamovanou odpověď. Model nejspíš pořád pracoval, i když zpráva v chatu hlásí „provider timeout“.

title-idle-job = Plánovaná úloha `{ $subject }` odpovídá, aniž by cokoli spustila
diagnosis-idle-job = Její prompt říká, ať spustí příkaz, a ona nezavolá žádný nástroj.

title-silent-job = Plánovaná úloha `{ $subject }` neodpovídá
diagnosis-silent-job = Její běhy začnou a skončí bez volání i bez odpovědi.

title-retired = Dřívější nález o `{ $subject }`
diagnosis-retired = Nahlásila to starší verze reflectu podle pravidla, které už neplatí: `{ $error }`

title-rejected-value = Dává `{ $subject }` název `{ $detail }`, který neexistuje
diagnosis-rejected-value = Program to odmítá: `{ $error }`

title-rerouted = Jeho příkazy jdou přes `{ $subject }`, který odmítá jejich přepínače
diagnosis-rerouted = Hook nebo alias ho dosazuje místo { $detail }, a běžné přepínače pak selhávají.

title-guessed-skill-path = Hledá skilly ve špatné složce
diagnosis-guessed-skill-path = Cestu odhadne, neuspěje, a skill pak přečte tam, kde opravdu je.

title-dead-address = Pořád stahuje neexistující adresu `{ $subject }`
diagnosis-dead-address = Server odpovídá `{ $error }`

title-no-project = Spouští `{ $subject }` ve složce, kde pro něj není projekt
diagnosis-no-project = Příkaz skončí chybou `{ $error }`

title-wrong-home = Hádá svou domovskou složku, například `{ $subject }`
diagnosis-wrong-home = Agent má jinou domovskou složku, takže se ty cesty nenajdou.

title-refused-sleep = Čeká přes `sleep`, což jeho shell odmítá
diagnosis-refused-sleep = Volání je zablokováno a musí čekat jinak.

title-skill-prefix = Dává před názvy skillů předponu
diagnosis-skill-prefix = Název jako `{ $subject }` se nenajde, i když skill existuje.

title-guessed-files = Plánovaná úloha `{ $subject }` hádá názvy svých souborů
diagnosis-guessed-files = Běh za během hledá soubory, které neexistují, například `{ $detail }`.
repair-guessed-files = Napiš do promptu úlohy `{ $job }` přesně, které soubory čte a vede.
