## Důkazy, příčina a náprava nálezu

repair-install = Nainstaluj `{ $program }` tam, kde agent běží, nebo ho přidej do jeho PATH. Pokud tam nepatří, klepni na Upravit a napiš, co dělat místo něj.
repair-leaking-push = Pozastav to, co tento push spouští, a zatím ho neopravuj: míří do `{ $remote }`, kam agent pushnul `{ $file }` i s přihlašovacími údaji. Všechny takové soubory musí pryč z toho, co commituje, i z tamní historie.
repair-one-machine = Na jiných strojích v těchto logech `{ $program }` funguje. Tam, kde selhává, ho nainstaluj nebo přidej do PATH.
repair-module = Nainstaluj balíček s modulem `{ $module }` do Pythonu, který agent používá, nebo mu řekni, který Python ho má.
repair-path = Přidej `{ $folder }` do PATH, se kterou se agent spouští.
repair-path-setting = Přidej `{ $folder }` do `{ $setting }` v konfiguraci agenta.
repair-rerouted = Aktualizuj `{ $wrapper }`, nebo přes něj přestaň posílat { $programs }.
repair-usage = Ať si agent jednou přečte nápovědu k `{ $program }`, vyzkouší příkazy, které potřebuje, a zapíše je do skillu nebo souboru, který mu program předepisuje.
card-cost = Stálo to { $calls } volání.
button-make-rule = ✅ Udělat z toho pravidlo
repair-login = Přihlas se k `{ $subject }` znovu, nebo vyměň klíč.
repair-tool = Ověř, že program nebo služba za `{ $tool }` jsou nainstalované a jdou spustit. Pokud nástroj nepotřebuješ, odeber ho z agentovy konfigurace.
repair-arguments = Agent opakovaně volá `{ $call }` tak, že to nemůže fungovat. Ať najde volání, které udělá, o co mu šlo, klidně jinou akci nebo nástroj, a zapíše si ho.
repair-error = Ať agent `{ $subject }` jednou spustí, najde příčinu chyby a odstraní ji.
repair-call-format = Přejdi na model nebo poskytovatele, jehož volání nástrojů jdou přečíst, a pak smaž historii chatu, protože z ní model značky opisuje.
repair-no-tools = Tento model jinde nástroje volá správně, ale v těchto bězích nikdy, takže v nich nejspíš žádné nedostává. Dej těm úlohám či subagentům nástroj, který značky uvádějí, nebo ho po nich přestaň chtít.
repair-job-time = Dej úloze `{ $job }` rychlejší model, méně práce nebo delší časový limit.
repair-watchdog = Nejdřív zmenši vstup úlohy `{ $job }`. Pak zvyš `HERMES_CRON_TIMEOUT` a zapni streamování, pokud to tvoje verze umí.
repair-idle-job = Dej úloze `{ $job }` model, který volá nástroje, nebo její příkaz spouštěj systémovým plánovačem.
repair-silent-job = Zkontroluj model a časový limit úlohy `{ $job }`.
repair-powershell-policy = Rozhodni, zda povolit místní skripty přes `Set-ExecutionPolicy -Scope CurrentUser RemoteSigned`.
repair-python-encoding = Nastav v prostředí agenta `PYTHONUTF8=1`.
repair-git-identity = Nastav pod agentovým uživatelem `user.name` a `user.email` přes `git config --global`.
repair-gh-outdated = Aktualizuj `gh`.
repair-docker-permission = Pokud má Docker používat, přidej jeho uživatele do skupiny `docker`. To se rovná právům roota.
advice-job-line = V promptu úlohy `{ $job }` napiš místo toho: `{ $corrected }`
advice-job = Oprav tu větu v promptu úlohy `{ $job }`.
advice-suggestion = Agent pak { V($sessions) } { $sessions } session zkusil `{ $form }`. To prošlo, ale nemusí jít o totéž. Je to správná náhrada? Pokud ne, dej Upravit nebo Zkopírovat pro agenta.
button-adopt = 🔁 Ano, ukázat opravu
typed-adopt = převezmi převzít
advice-wrong-line = Nepodařilo se doložit, co má na tom řádku být. Oprav ho, nebo smaž.
advice-exists-now = `{ $path }` už existuje, takže není co opravovat.
advice-reverted = Oprava byla na tvůj pokyn vrácena, takže ji znovu nenabízím. Můžeš napsat vlastní pravidlo.
advice-words-exhausted = Všechna znění už jsou vyzkoušená. Na řadě je kontrola ve skriptu nebo v hooku.
advice-awaits-model = Model zatím opravu nenavrhl. Zkusí to při nejbližší příležitosti.
advice-by-model = Názor modelu: { $reason }
advice-no-rule = Z logů se nepodařilo doložit žádnou opravu. Agent může funkční podobu najít a zapsat si ji, nebo napiš vlastní pravidlo.
trigger-failed = `{ $trigger }` selhalo { $failed }× { Z($total) } { $total }.
remedy-worked = { $failed ->
    [0] `{ $new }` fungovalo { $worked }×.
   *[other] `{ $new }` fungovalo { $worked }× { Z($total) } { $total }.
}
remedy-worked-next = `{ $new }` fungovalo nejméně { V($sessions) } { $sessions } session.
cause-job = Příčina: prompt úlohy `{ $job }` říká `{ $text }`
runs-on = Model: `{ $model }`.
counts = { $times }× { V($sessions) } { $sessions } { Z($total) } { $total } session · naposledy { $when }
counts-none = V logech se to zatím neobjevilo.
counts-failed = Selhalo { $failed }× { Z($total) } { $total }, { V($sessions) } { $sessions } session · naposledy { $when }
cost = Stálo to { $calls } { $calls ->
    [one] zbytečné volání
    [few] zbytečná volání
   *[other] zbytečných volání
}{ $kilobytes ->
    [0] { "" }
   *[other] , { $kilobytes } kB znovu čteného výstupu
}
cause-wrong = Příčina: chybný pokyn na řádku { $line } v `{ $file }`.
cause-ignored = Řádek { $line } v `{ $file }` to už říká, ale agent ho ignoruje.
cause-calls = Agent to volá podle řádku { $line } v `{ $file }`.
onset = Začalo to { $day }, po { $sessions } session bez této chyby.
onset-commit = Právě tehdy chybný řádek přinesl { $by ->
    [agent] agentův vlastní commit
    [reflect] commit reflectu
   *[owner] tvůj commit
} `{ $sha }`.
claim = Importovaný soubor uvádí (neověřeno): výskytů { $times }, session { $sessions }.
held = Model to pozdržel jako běžnou práci: { $reason }
card-better-fix = Lepší než pravidlo:
watched-over = Už se to neděje: volání od té doby funguje.
watched-unproven = Neprokázáno: z logů není jasné, že jde o chybu.
watched-rare = Zatím se to nestalo ve dvou session.
