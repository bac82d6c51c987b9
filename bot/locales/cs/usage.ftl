## Rámec nápovědy a chyby na příkazové řádce

help-usage = Použití:
help-options = [PŘEPÍNAČE]
help-command = PŘÍKAZ
help-commands-heading = Příkazy
help-arguments-heading = Argumenty
help-options-heading = Přepínače
flag-help = vypíše tuto nápovědu
usage-see-help = Nápovědu vypíše `{ $command } --help`.
usage-no-command = Zadej příkaz: { $commands }.
usage-unknown-command = Příkaz `{ $word }` neexistuje. Na výběr máš { $commands }.
usage-unknown-flag = Tento příkaz nemá přepínač `{ $flag }`.
usage-ambiguous = `{ $flag }` může znamenat víc přepínačů: { $flags }.
usage-extra = `{ $words }` je u tohoto příkazu navíc.
usage-missing = Chybí argument { $name }.
usage-takes-no-value = `{ $flag }` se píše bez hodnoty.
usage-needs-value = U `{ $flag }` chybí hodnota.
usage-needs-choice = `{ $flag }` musí být jedno z: { $choices }.
usage-needs-amount = `{ $flag }` musí být číslo, 0 nebo větší.
usage-needs-count = `{ $flag }` musí být celé číslo, 0 nebo větší.
usage-needs-integer = `{ $flag }` musí být celé číslo.
