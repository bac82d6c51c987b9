## Opravy a git

finding-not-open = Tento nález už není otevřený, nic se nestalo.
diff-changed = Diff už není ten, který jste viděli, takže se nic nezměnilo.
file-changed-meanwhile = Soubor `{ $file }` ve stejnou chvíli commitnul někdo jiný, takže se nic nezměnilo.
patch-text-absent = Nahrazovaný text už v `{ $file }` není, takže se nic nezměnilo.
patch-text-repeated = Nahrazovaný text je v `{ $file }` vícekrát, takže se nic nezměnilo.
patch-changes-nothing = Tím by se v `{ $file }` nic nezměnilo.
patch-past-cap = Agent načítá z `{ $file }` jen prvních { $cap } B a tam už není místo. Zkraťte soubor.
patch-too-long = Znění smí mít nejvýše { $limit } znaků.
patch-invisible = V textu je neviditelný znak nebo znak měnící směr písma ({ $character }). Odstraňte ho.
patch-holds-secret = V textu je zřejmě klíč nebo heslo. Odstraňte je, nebo soubor upravte sami.
patch-encoding = Soubor `{ $file }` není v UTF-8, takže do něj tento text nelze zapsat. Uložte ho v UTF-8.
patch-outside-workspace = Cesta `{ $file }` vede mimo pracovní složku, a tam se nikdy nezapisuje.
patch-target-forbidden = `{ $file }` nepatří k instrukcím agenta, takže se do něj nikdy nezapisuje.
patch-target-private = Soubor `{ $file }` je ignorován v repozitáři, který má remote, a commit by ho mohl zveřejnit. Pokud to nevadí, přidejte ho do gitu sami.
revert-unknown = `{ $sha }` není commit reflectu. Jejich seznam je v historii.
revert-already = Commit `{ $sha }` už je vrácený.
revert-superseded = Změna z `{ $sha }` byla přepsána a znovu použita jako `{ $later }`. Vraťte ten.
revert-commit-missing = Commit `{ $sha }` není v aktuální větvi. Přepněte se zpět do jeho větve.
revert-conflict = Tyto řádky v `{ $file }` se mezitím změnily, takže se nic nestalo. Vraťte nejdřív pozdější opravu, nebo soubor upravte sami.
revert-nothing-left = Tato změna už v `{ $file }` není.
git-missing = git nelze spustit ({ $cause }). Nainstalujte ho.
git-failed = git selhal: { $cause }. Zkontrolujte volné místo a zda reflect smí do repozitáře zapisovat.
git-slow = git neodpověděl do { $seconds } s. Zkontrolujte disk.
git-locked = Repozitář v `{ $path }` je zamčený, takže se nic nezměnilo. Zkuste to znovu; pokud žádný git neběží, smažte soubor `.lock` v `.git`.
git-busy = V `{ $path }` probíhá merge, rebase nebo revert (`{ $marker }`). Nejdřív ho dokončete, nebo zrušte.
git-detached = V `{ $path }` není zvolena žádná větev. Nejdřív se do některé přepněte.
