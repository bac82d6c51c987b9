## Bot

help = V noci čtu logy tvého agenta a ozvu se, když se nějaká chyba opakuje. Bez tvého schválení se nic nezmění.
    /reflect — projít nálezy
    /seznam — všechny nálezy; `/reflect <id>` jeden otevře
    /ulohy — naplánované úlohy a jak dopadly jejich běhy
    /poznamka — nahlásit chybu, kterou vidíš
    /historie — rozhodnutí a jak opravy zabraly
    /stav — poslední a příští běh
    /ted — analyzovat hned
    /revert — vrátit některý můj commit
menu-reflect = Projít nálezy
menu-revert = Vrátit některý commit reflectu
menu-help = Co tento bot dělá
menu-list = Všechny nálezy
menu-note = Nahlásit chybu
menu-history = Co už je rozhodnuto a jak to dopadlo
menu-status = Poslední a příští běh
menu-now = Analyzovat hned
paired = Spárováno.
pairing-link = Bot zatím nemá majitele. Staneš se jím, když do hodiny otevřeš tento odkaz:
bot-running = Běžím jako @{ $name }.
bot-stopped = Zastaveno.
telegram-token-missing = Chybí token Telegramu, takže bot nemůže běžet. Získej ho od @BotFather a zapiš do `{ $file }` jako `telegram.token`, nebo do `REFLECT_TELEGRAM_TOKEN`.
telegram-token-shape = Tohle není token Telegramu: ten má číslice, dvojtečku a pak písmena. Zkopíruj ho od @BotFather znovu.
telegram-token-refused = Telegram token odmítá: je chybný, nebo byl zrušen. Získej nový od @BotFather.
telegram-token-shared = Tento token patří tvému agentovi (viz `{ $file }`). Dva programy s jedním tokenem oba ztrácejí zprávy. Založ u @BotFather druhého bota.
telegram-conflict = Telegram hlásí konflikt (409): tento token používá i jiný program, nejspíš tvůj agent, a oba budou ztrácet zprávy. Založ u @BotFather druhého bota.
telegram-webhook = Telegram hlásí konflikt (409): token má webhook, takže ho používá jiný program. Založ u @BotFather druhého bota.
telegram-blocked = Bot je zablokovaný, nebo nebyl spuštěn. Otevři jeho chat a stiskni Start.
telegram-rate-limited = Telegram žádá o pauzu { $seconds } s.
telegram-unreachable = Telegram není dostupný ({ $cause }). Zkontroluj síť, proxy a `api_base`; běžící bot to zkouší dál.
telegram-refused = Telegram odmítl požadavek ({ $cause }).
telegram-file-not-served = Tvůj server Bot API soubor nevydal. Spusť ho s `--local` tam, kde reflect může číst jeho složku, nebo znění pošli jako blok kódu.
only-text = Umím číst jen text. Napiš mi to prosím.
