## Známé chybové hlášky

title-gnu-on-bsd = Používá přepínače GNU, které zdejší nástroje nemají
diagnosis-gnu-on-bsd = macOS má nástroje BSD a ty je odmítají.

title-no-timeout = Spouští `timeout`, který na tomto stroji není
diagnosis-no-timeout = Příkaz za ním se vůbec nespustí.

title-unmatched-glob = Nedává zástupné znaky do uvozovek a zsh příkaz nespustí
diagnosis-unmatched-glob = Když takovému slovu neodpovídá žádný soubor, zsh příkaz vůbec nespustí.

title-bash-in-zsh = Píše bash, který zsh čte jinak
diagnosis-bash-in-zsh = Příkaz skončí chybou `{ $error }`

title-bash-in-sh = Píše bash, ale příkazy běží v obyčejném `sh`
diagnosis-bash-in-sh = Příkaz skončí chybou `{ $error }`

title-backticks-in-quotes = Dává zpětné apostrofy do dvojitých uvozovek a shell je spustí
diagnosis-backticks-in-quotes = Z textu zmizí slova a spustí se jako příkazy. Volání přitom často hlásí úspěch.

title-escaped-bang = Píše v příkazech `!`, který jeho shell zkomolí
diagnosis-escaped-bang = Dostane před sebe zpětné lomítko, a to skript nebo filtr rozbije.

title-sudo-password = Spouští `sudo`, i když nemůže zadat heslo
diagnosis-sudo-password = Nemá terminál, na kterém by ho napsal.

title-windows-in-bash = Píše příkazy pro Windows, ale jeho shell je bash
diagnosis-windows-in-bash = Příkaz skončí chybou `{ $error }`

title-bash-in-powershell = Píše bash, ale jeho shell je PowerShell
diagnosis-bash-in-powershell = Příkaz je odmítnut a musí ho napsat znovu.

title-bash-in-cmd = Spouští unixové programy, ale jeho shell je `cmd` ve Windows
diagnosis-bash-in-cmd = Příkaz je odmítnut a musí ho napsat znovu.

title-powershell-encoding = Čte soubory UTF-8 ve špatném kódování
diagnosis-powershell-encoding = `Get-Content` zkomolí vše mimo ASCII a volání přitom hlásí úspěch.

title-powershell-quotes = Předává dvojité uvozovky, které PowerShell odstraní
diagnosis-powershell-quotes = JSON a vyhledávací vzory dorazí k programu bez uvozovek.

title-powershell-foreach-pipe = Pokračuje rourou za příkazem `foreach`
diagnosis-powershell-foreach-pipe = To PowerShell nepřečte, takže se z příkazu nespustí nic.

title-powershell-basic-parsing = Volá `Invoke-WebRequest` bez `-UseBasicParsing`
diagnosis-powershell-basic-parsing = Volání pak selže i při správné odpovědi a funkční adresa vypadá jako rozbitá.

title-powershell-http-client = Používá `HttpClient`, aniž by načetl jeho knihovnu
diagnosis-powershell-http-client = Windows PowerShell ji sám nenačte.

title-powershell-variables = Naráží na pravidla PowerShellu pro proměnné
diagnosis-powershell-variables = Příkaz skončí chybou `{ $error }`

title-powershell-wildcards = Dává `rg` cesty se zástupnými znaky, které PowerShell nerozvine
diagnosis-powershell-wildcards = Ty soubory se neprohledají.

title-powershell-policy = Zásady spouštění v PowerShellu blokují jeho programy
diagnosis-powershell-policy = Programy, které se spouštějí přes skript `.ps1`, jsou odmítnuty.

title-python-encoding = Jeho skripty v Pythonu padají na textu mimo ASCII
diagnosis-python-encoding = Ve Windows Python nepoužívá UTF-8, dokud se mu to neřekne.

title-managed-python = Zkouší `pip install` do systémového Pythonu
diagnosis-managed-python = Ten Python patří správci balíčků systému, takže pip odmítne.

title-git-ignored-path = Zkouší commitovat `{ $subject }`, které git ignoruje
diagnosis-git-ignored-path = `git add` selže a commit za ním se neprovede.

title-git-remote-ahead = Pushuje, aniž by stáhl, co pushli jiní
diagnosis-git-remote-ahead = Vzdálená větev má commity, které ta jeho nemá, takže git push odmítne.

title-git-no-upstream = Odesílá nové větve bez nastaveného upstreamu
diagnosis-git-no-upstream = git první push odmítne.

title-git-identity = Nemůže commitovat, protože git nezná jeho jméno
diagnosis-git-identity = git nemá pro agentova uživatele jméno ani e-mail.

title-gh-json-fields = Hádá názvy polí pro `gh --json`
diagnosis-gh-json-fields = Tato verze `gh` je nemá: `{ $error }`

title-old-bash = `{ $subject }` potřebuje novější bash, než jaký dostává
diagnosis-old-bash = Používá funkci bashe 4, ale běží v bashi 3, který dodává macOS. Skript může běžet dál se špatnými hodnotami.
repair-old-bash = Spouštěj `{ $subject }` v bashi 4 nebo novějším, nebo ho přepiš bez té funkce.

title-gh-outdated = Nainstalovaný `gh` je na GitHub příliš starý
diagnosis-gh-outdated = Ptá se na klasické projekty, které GitHub zrušil, a příkaz selže.

title-gh-own-review = Zkouší schvalovat nebo zamítat vlastní pull requesty
diagnosis-gh-own-review = To GitHub z autorova účtu odmítá.

title-tar-inside-source = Zapisuje archiv do složky, kterou balí
diagnosis-tar-inside-source = `tar` pak selže a další archivy pohltí ty předchozí.

title-cargo-lib-filter = Spouští `cargo test --lib` na testy, které vynechává
diagnosis-cargo-lib-filter = Běh projde s 0 testy, takže se nic neověřilo.

title-stale-build = Spouští zdroje proti zastaralému sestavení
diagnosis-stale-build = Složka `dist` je starší než zdroje balíčku: `{ $error }`

title-ripgrep-patterns = Píše hledání, která `rg` odmítá
diagnosis-ripgrep-patterns = Hledání se nespustí: `{ $error }`

title-docker-terminal = Chce po Dockeru terminál, který nemá
diagnosis-docker-terminal = S `-t` se příkaz nespustí.

title-docker-permission = Nesmí používat Docker
diagnosis-docker-permission = Agentův uživatel nemá přístup k socketu Dockeru.

title-powershell-in-powershell = Balí příkazy do `powershell`, i když v něm už běží
diagnosis-powershell-in-powershell = Ten program není v PATH, takže se příkaz vůbec nespustí.

title-no-root = Zkouší instalovat systémové balíčky, i když není root
diagnosis-no-root = Správce balíčků odmítne.

title-no-systemd = Spouští `systemctl` tam, kde není systemd
diagnosis-no-systemd = V jeho kontejneru ten příkaz nemůže fungovat.

title-require-in-module = Používá `require` v projektu s ES moduly
diagnosis-require-in-module = Node skript zastaví na prvním `require`.

title-playwright-browser = Playwright nemá prohlížeč, který by spustil
diagnosis-playwright-browser = Knihovna nainstalovaná je, její prohlížeč ne.

title-sandbox-cache = Jeho nástroje v sandboxu nemohou zapisovat cache
diagnosis-sandbox-cache = Příkaz skončí chybou `{ $error }`

title-sandbox-heredoc = Používá heredoc, který jeho sandbox zakazuje
diagnosis-sandbox-heredoc = Shell pro něj nemůže vytvořit dočasný soubor, takže se příkaz nespustí.

title-gh-guessed-repository = Hádá vlastníka repozitáře na GitHubu
diagnosis-gh-guessed-repository = Takový repozitář na GitHubu není: `{ $error }`

title-gh-guessed-label = Používá štítky, které na GitHubu neexistují
diagnosis-gh-guessed-label = Selže celý příkaz: `{ $error }`

title-git-default-branch = Předpokládá špatný název výchozí větve
diagnosis-git-default-branch = git ji nezná: `{ $error }`

title-git-branch-in-worktree = Přepíná se z worktree na výchozí větev
diagnosis-git-branch-in-worktree = Tu větev drží jiný worktree, takže git odmítne.

title-commit-hook-markdown = Píše Markdown, který commit hook odmítá
diagnosis-commit-hook-markdown = `markdownlint` commit zastaví, takže musí soubory opravit a commitovat znovu.

title-commit-hook-message = Píše zprávy commitů, které hook odmítá
diagnosis-commit-hook-message = `commitlint` commit zastaví: `{ $error }`
repair-playwright-browser = Spusť pod agentovým uživatelem `playwright install chromium`.

title-python-store-alias = Spouští Python příkazem, který je jen alias pro Microsoft Store
diagnosis-python-store-alias = Alias žádný Python nespustí. Python se tu jmenuje jinak, není v PATH, nebo není nainstalovaný.

title-bundle-exec = Spouští nástroje Ruby bez `bundle exec`
diagnosis-bundle-exec = Ruby načte jinou verzi gemu, než projekt vyžaduje, a příkaz skončí chybou.

title-git-protected-branch = Posílá změny přímo do chráněné větve
diagnosis-git-protected-branch = Server push odmítne: `{ $error }`

title-pytest-plugin = Spouští `pytest { $subject }`, k němuž chybí plugin
diagnosis-pytest-plugin = pytest skončí dřív, než spustí jediný test.
repair-pytest-plugin = Chceš-li přepínač používat, nainstaluj jeho plugin tam, kde testy běží: `pytest-cov`, `pytest-xdist` pro `-n`, nebo `pytest-timeout`.

title-jest-options-in-vitest = Dává Vitestu přepínače Jestu
diagnosis-jest-options-in-vitest = Žádný test neproběhne: `{ $error }`

title-cargo-test-filters = Dává `cargo test` několik názvů testů
diagnosis-cargo-test-filters = cargo bere jen jeden, takže žádný test neproběhne.

title-venv-without-pip = Spouští `pip` v prostředí, které ho nemá
diagnosis-venv-without-pip = Prostředí vzniklo bez `pip`, jak to dělá `uv`.

title-bash-script-in-sh = Spouští bashový skript `{ $subject }` přes `sh`
diagnosis-bash-script-in-sh = `sh` mu nerozumí: `{ $error }`

title-gh-unpushed-branch = Zakládá pull request dřív, než odešle větev
diagnosis-gh-unpushed-branch = `gh` to odmítne: `{ $error }`

title-ampersand-in-heredoc = Dává `&` do heredocu a terminál ho odmítne
diagnosis-ampersand-in-heredoc = Terminál to považuje za spuštění na pozadí, takže skript vůbec neproběhne.

title-pipe-needs-approval = Posílá data rourou do Pythonu, a to vyžaduje schválení
diagnosis-pipe-needs-approval = Schválit to nemá kdo, takže se příkaz vůbec nespustí.

title-review-has-few-tools = Volá nástroje, které kontrola na pozadí použít nesmí
diagnosis-review-has-few-tools = Fungují tam jen nástroje pro paměť a skilly.

title-browser-has-no-tab = Používá profil prohlížeče, který potřebuje připojenou kartu
diagnosis-browser-has-no-tab = Žádná karta připojená není, takže každé takové volání selže ještě před načtením stránky.

title-reads-task-transcript = Čte přepis agenta běžícího na pozadí
diagnosis-reads-task-transcript = Ten soubor je na čtení moc velký a výsledek přijde i bez něj.
