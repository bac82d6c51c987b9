## Co řekl model a co s tím udělal kód

title-repeated-request = Tohle musíš opakovat: `{ $subject }`
diagnosis-repeated-request = Stejná výtka od tebe zazněla v několika session, skoro stejnými slovy.
odds-lower-guess = O stupeň méně, protože si model není jistý příčinou.
stats-prompts = Zatím známo: promptů na opravy { $patches }, tokenů ve všech promptech asi { $prompt_tokens }. Zbytek je rezerva na odpovědi a na nálezy, které z nich vzejdou.
report-remarks = Co model řekl a kód nepřevzal
remark-citation = Citace k „{ $title }“ vypadla, protože na citovaném řádku nestojí `{ $quote }`.
remark-no-act = „{ $title }“ se nepočítá, protože necituje nic nového, co by udělal agent.
remark-noticed = Tenhle nález počítá kód, takže se citace modelu nepřičetly. Model si všiml: { $text }
remark-broken-part = Část odpovědi nebyla platný JSON, a tak vypadla.
remark-cause = Model označil řádek s příčinou, ale jeho citace neukazuje na jeden řádek toho souboru.
remark-ordinary = Model to má za běžnou práci, ale o nálezu už víš, takže zůstává otevřený: { $reason }
remark-miscited = Model po bližším pohledu vzal zpět citace, které tuhle chybu neukazují: { $count }.
remark-miscited-kept = Model o některých výskytech pochybuje ({ $count }). Zůstávají, protože je spočítal kód, nebo už ten počet znáš.
remark-split = Model chtěl oddělit „{ $title }“, ale neuvedl nový název nebo platnou část výskytů.
remark-merge = Model to chtěl sloučit s „{ $title }“. Zůstávají zvlášť, protože o tom druhém už je rozhodnuto.
remark-spent = Jedna otázka čeká na další běh, protože došel čas nebo tokeny.
remark-side-effect = Návrh modelu jsem zahodil, protože mění víc, než oprava vyžaduje: { $text }
advice-model-refused = Návrh modelu jsem zahodil, protože měnil víc, než oprava vyžaduje. Vlastní pravidlo napíšeš přes Upravit.
advice-rule-is-there = V `{ $file }` už tohle pravidlo je. Jestli je od tebe, označ chybu jako vyřešenou.
model-spent = Modelu jsem se neptal, protože by nestačil čas nebo dnešní `nightly_tokens`.
card-loosens = ⚠️ Mění řádek, který něco zakazuje nebo vyžaduje tvůj souhlas, a může ho zmírnit.
card-override = ⚠️ Stojí tu `{ $words }`. Pokud to nezakazuje, uvolňuje to pojistku.
reply-unusable = Odpověď modelu nešla použít: { $fault ->
    [citations] žádná citace neobstála.
    [missing] chybí v ní nález, na který jsem se ptal.
    [verdict] chybí v ní verdikt nebo diagnóza.
    [fields] oprava je neúplná.
    [file] oprava míří do souboru, který se měnit nesmí.
    [nothing] oprava nepřidává nic nového.
    [anchor] text, který má oprava nahradit, není v souboru právě jednou.
    [tried] tahle oprava už se zkoušela.
    [unfit] oprava je na soubor moc dlouhá, nebo obsahuje něco, co se do něj zapsat nesmí.
    [repair] dává opravu instrukcí tam, kde pomůže jen zásah do nastavení.
    [innocent] oprava mění řádek, který není příčinou.
    [rewritten] oprava přidává pravidlo do souboru, který si agent přepisuje.
    [job] jeho úprava nechává v promptu úlohy chybný pokyn.
    [credential] oprava předává přihlašovací údaj.
    [personal] oprava obsahuje osobní údaj.
    [foreign] uvádí program, cestu nebo adresu z nedůvěryhodného zdroje.
    [copied] opisuje výstup nástroje.
   *[json] není to požadovaný JSON.
}
