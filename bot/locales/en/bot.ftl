## The bot

help = I read your agent's logs at night, and write when a mistake keeps coming back. Nothing changes until you approve it.
    /reflect — review the findings
    /list — all findings; `/reflect <id>` opens one
    /jobs — the scheduled jobs, and how their runs went
    /note — report a mistake that you have seen
    /history — decisions, and whether the fixes worked
    /status — last and next run
    /now — analyse now
    /revert — undo one of my commits
menu-reflect = Review the findings
menu-revert = Undo one of reflect's commits
menu-help = What this bot does
menu-list = All findings
menu-note = Report a mistake
menu-history = What you have decided, and how it went
menu-status = Last and next run
menu-now = Analyse now
paired = Paired.
pairing-link = Nobody owns this bot yet. To become its owner, open this link within an hour:
bot-running = Running as @{ $name }.
bot-stopped = Stopped.
telegram-token-missing = There is no Telegram token, so the bot cannot run. Get one from @BotFather, and put it in `{ $file }` as `telegram.token`, or in `REFLECT_TELEGRAM_TOKEN`.
telegram-token-shape = That is not a Telegram token: it has digits, a colon, then letters. Copy it from @BotFather again.
telegram-token-refused = Telegram refuses the token: it is wrong or was revoked. Get a new one from @BotFather.
telegram-token-shared = This token is your agent's own (see `{ $file }`). Two programs on one token both drop messages. Make a second bot with @BotFather.
telegram-conflict = Telegram reports a conflict (409): another program polls with this token, probably your agent, and both will drop messages. Make a second bot with @BotFather.
telegram-webhook = Telegram reports a conflict (409): this token has a webhook, so another program uses it. Make a second bot with @BotFather.
telegram-blocked = The bot is blocked, or was never started. Open its chat and press Start.
telegram-rate-limited = Telegram asks for a pause of { $seconds } s.
telegram-unreachable = Telegram cannot be reached ({ $cause }). Check the network, the proxy and `api_base`; a running bot keeps trying.
telegram-refused = Telegram refused a request ({ $cause }).
telegram-file-not-served = Your Bot API server did not hand over the file. Run it with `--local`, where reflect can read its folder, or send the wording as a code block.
only-text = I can only read text. Please type it.
