## Soubory, logy a databáze

workspace-missing = Workspace `{ $path }` neexistuje. Připoj ho, nebo oprav `path`.
workspace-unknown = Workspace `{ $name }` už v konfiguraci není.
file-unreadable = `{ $file }` nelze přečíst ({ $cause }). Zkontroluj, zda je soubor celý, a jeho oprávnění.
file-unwritable = Do `{ $file }` nelze zapisovat ({ $cause }). Zkontroluj volné místo a oprávnění.
file-too-large = Soubor `{ $file }` přesahuje limit { $limit } MiB a nebyl přečten.
log-unpacks-too-large = Soubor `{ $file }` má po rozbalení přes { $limit } MiB a nebyl přečten.
log-packed = `{ $file }` je zabalený způsobem, který reflect nečte. Rozbal ho, nebo ho zabal pomocí zstd.
log-needs-newer-sqlite = `{ $file }` potřebuje SQLite 3.37 nebo novější, a tenhle Python má { $found }. Použij Python, který má vlastní, třeba přes `uv tool install --managed-python`.
log-unrecognised = Nic v `{ $file }` nevypadá jako log agenta { $agent }. Zkontroluj `agent`, nebo reflect aktualizuj.
database-failed = Databáze `{ $file }` selhala ({ $cause }). Zkontroluj volné místo a oprávnění.
database-damaged = Databáze `{ $file }` { $cause ->
    [empty] byla vyprázdněna
   *[other] je poškozená ({ $cause })
}. Zastav reflect a přesuň ten soubor jinam, i se soubory `-wal` a `-shm`, pokud u něj jsou. { $backup ->
    [none] Záloha není, takže reflect pak začne od nuly. Jeho opravy zůstanou v gitu.
   *[other] Pak na jeho místo zkopíruj zálohu `{ $backup }`. Pozdější rozhodnutí se zapomenou; jejich commity zůstanou v gitu.
}
database-missing = Databáze `{ $file }` zmizela, a s ní všechna rozhodnutí. Smaž soubory `-wal` a `-shm`, pokud po ní zbyly, a na její místo zkopíruj zálohu `{ $backup }`. Chceš-li raději začít od nuly, přesuň jinam složku `{ $folder }`.
database-record-damaged = Záznam v databázi je poškozený ({ $cause }). `reflect doctor` poradí, jak ji obnovit.
sqlite-too-old = reflect potřebuje SQLite { $needed } nebo novější, s podporou JSON, a tenhle Python má { $found }. Použij Python, který má vlastní, třeba přes `uv tool install --managed-python`.
database-newer = Databáze `{ $file }` je z novějšího reflectu (formát { $found }; tento zná { $known }) a zůstala nedotčená. Aktualizuj reflect.
busy = { $lock ->
    [bot] Nad `{ $path }` už běží jiný bot. Nejdřív ho zastav.
    [analysis] Analýza už běží.
   *[other] Právě se provádí jiné rozhodnutí. Zkus to za chvíli.
}
unexpected = Stalo se něco nečekaného ({ $cause }). Podrobnosti jsou v logu procesu.
