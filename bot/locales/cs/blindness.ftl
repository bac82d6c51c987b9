## Když reflect nevidí

blind-new-file = Nevidím, co agent dělá. Zapisuje teď do `{ $file }` a to číst neumím. V logech, které znám, nic nepřibývá. Aktualizuj reflect a spusť `reflect doctor`.
blind-database = Nevidím, co agent dělá. V `{ $file }` přibývají zprávy v podobě, kterou neznám. Aktualizuj reflect a spusť `reflect doctor`.
blind-misread = Nevidím velkou část toho, co agent dělá. Nerozumím { $skipped } z posledních { $total } záznamů, nejvíc jich je v `{ $file }`. Aktualizuj reflect a spusť `reflect doctor`.
blind-job = Nevidím, co agent dělá. Úloha `{ $job }` proběhla, ale v logech nic nepřibylo. Aktualizuj reflect, nebo nastav `sessions`, pokud se logy přesunuly, a spusť `reflect doctor`.
blind-since = Od { $day } moje mlčení neznamená, že je vše v pořádku. Dokud zase neuvidím, žádná karta nezastará a žádnou opravu nehodnotím.
blind-always = Moje mlčení neznamená, že je vše v pořádku.
