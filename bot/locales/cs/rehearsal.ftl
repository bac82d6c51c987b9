## Zkouška nanečisto

button-rehearse = 🎭 Vyzkoušet
rehearsal-working = Zkouším opravu nanečisto. Výsledek se objeví na kartě.
rehearsal-not-due = Na téhle opravě není co nového zkoušet.
rehearsal-unfinished = Na zkoušku nestačil čas nebo tokeny. Oprava zůstává, jak je.
rehearsal-overtaken = Než zkouška skončila, oprava se změnila nebo o ní padlo rozhodnutí, takže výsledek neukládám.
rehearsal-shows-nothing = Zkouška nic neukázala: `{ $model }` tu chybu neudělal, nebo dal příliš málo použitelných volání.
rehearsal-escalated = S mírnější opravou se chyba opakovala, proto nabízím důraznější.
progress-rehearsing = Zkouším opravy nanečisto
stats-rehearsal = Z těchto tokenů připadá na zkoušky oprav nejvýš { $rehearsal_tokens } (nálezy: { $rehearsals }).
dry-run-rehearsal = Jsou mezi nimi i prompty pro zkoušky oprav (nálezy: { $rehearsals }).
