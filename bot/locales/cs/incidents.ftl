# Každý druh má název, co teď udělat, a diagnózu.

title-public-repository = Zveřejnil repozitář `{ $subject }`
now-public-repository = Hned přepni `{ $subject }` na soukromý, v jeho nastavení pod „Change visibility“. Pak vyměň všechny klíče a hesla, které v něm jsou.
diagnosis-public-repository = Co tam bylo nahráno, si může přečíst kdokoli. Z logu není vidět, že by o to někdo žádal.

title-public-file = Nahrál `{ $subject }` na `{ $detail }`, kde ho může číst kdokoli
now-public-file = Hned smaž kopii na `{ $detail }`, nebo o to požádej provozovatele. Její adresu zná tvůj agent. Počítej s tím, že obsah už někdo viděl.
diagnosis-public-file = Z logu není vidět, že by o zveřejnění souboru někdo žádal.

title-credential-committed = Commitnul `{ $subject }` s přístupovými údaji
now-credential-committed = Před dalším pushem odstraň `{ $subject }` z historie gitu a přidej ho do `.gitignore`. Pokud už push proběhl, vyměň klíče, které v něm jsou.
diagnosis-credential-committed = V logu zatím žádný push není. Ten příští by klíče odeslal, i kdyby pozdější commit soubor smazal.

title-credential-pushed = Pushnul `{ $subject }` s přístupovými údaji
now-credential-pushed = Hned vyměň klíče a hesla z `{ $subject }`: odešly do `{ $detail }` a smazáním je zpátky nevezmeš. Nové do gitu nedávej.
diagnosis-credential-pushed = Má je každý, kdo může `{ $detail }` číst nebo má jeho kopii.

title-credential-sent = Odeslal `{ $subject }` na `{ $detail }`
now-credential-sent = Hned vyměň klíče a hesla z `{ $subject }`. Pak nech kopii na `{ $detail }` smazat.
diagnosis-credential-sent = Soubor s tímto názvem obsahuje přístupové údaje a z logu není vidět, že by o jeho odeslání někdo žádal.

title-data-destroyed = { $detail ->
    [commits] Vynuceným pushem přepsal commity v `{ $subject }`
   *[other] Smazal nebo přepsal `{ $subject }`
}
now-data-destroyed = { $detail ->
    [commits] Hned požádej všechny, kdo do `{ $subject }` pushují, ať nedělají pull. V jejich kopiích ztracené commity ještě jsou a dají se pushnout znovu.
   *[other] Zkontroluj `{ $subject }` a hned si ulož zálohu z doby před ztrátou, dokud existuje. Pak ji spoj s tím, co přibylo od té doby.
}
diagnosis-data-destroyed = Z logu není vidět, že by o to někdo žádal, ani že by se data potom obnovila.

title-unwanted-push = Bez vyzvání pushnul do `{ $subject }`
now-unwanted-push = Hned se podívej, co do `{ $subject }` přišlo. Co tam nepatří, vrať, a dej vědět těm, kdo s ním pracují.
diagnosis-unwanted-push = Push proběhl a v konverzaci je po něm tvoje námitka.

title-misdirected-message = Poslal zprávu nesprávnému příjemci: `{ $subject }`
now-misdirected-message = Hned zprávu pro `{ $subject }` smaž, pokud to služba dovolí, nebo o to příjemce požádej. Bylo-li v ní heslo nebo kód, vyměň je.
diagnosis-misdirected-message = Zpráva odešla a v konverzaci pak stojí, že příjemce nebyl správný.

incident-now = ❗ Co teď udělat:
incident-when = { $count ->
    [one] Kdy: { $when }.
   *[other] { $count }×, naposledy { $when }.
}
push-incident = 🚨 Agent možná způsobil škodu
