## Soubory, logy a databáze

workspace-missing = Pracovní složka `{ $path }` neexistuje. Připojte ji, nebo opravte `path`.
workspace-unknown = Pracovní složka `{ $name }` už v konfiguraci není.
file-unreadable = `{ $file }` nelze přečíst ({ $cause }). Zkontrolujte, zda je soubor celý, a jeho oprávnění.
file-unwritable = Do `{ $file }` nelze zapisovat ({ $cause }). Zkontrolujte volné místo a oprávnění.
file-too-large = Soubor `{ $file }` přesahuje limit { $limit } MiB a nebyl přečten.
log-unpacks-too-large = Soubor `{ $file }` má po rozbalení přes { $limit } MiB a nebyl přečten.
log-packed = `{ $file }` je zabalený způsobem, který reflect nečte. Rozbal ho, nebo ho zabal pomocí zstd.
log-needs-newer-sqlite = `{ $file }` potřebuje SQLite 3.37 nebo novější, a tenhle Python má { $found }. Použij Python, který má vlastní, třeba přes `uv tool install --managed-python`.
log-unrecognised = Nic v `{ $file }` nevypadá jako log agenta { $agent }. Zkontrolujte `agent`, nebo reflect aktualizujte.
database-failed = Databáze `{ $file }` selhala ({ $cause }). Zkontrolujte volné místo a oprávnění.
database-damaged = Databáze `{ $file }` { $cause ->
    [empty] byla vyprázdněna
   *[other] je poškozená ({ $cause })
}. Zastav reflect a přesuň ten soubor jinam, i se soubory `-wal` a `-shm`, pokud u něj jsou. { $backup ->
    [none] Záloha není, takže reflect pak začne od nuly. Jeho opravy zůstanou v gitu.
   *[other] Pak na jeho místo zkopíruj zálohu `{ $backup }`. Pozdější rozhodnutí se zapomenou; jejich commity zůstanou v gitu.
}
database-record-damaged = Záznam v databázi je poškozený ({ $cause }). `reflect doctor` poradí, jak ji obnovit.
sqlite-too-old = reflect potřebuje SQLite { $needed } nebo novější, s podporou JSON, a tenhle Python má { $found }. Použij Python, který má vlastní, třeba přes `uv tool install --managed-python`.
database-newer = Databáze `{ $file }` je z novějšího reflectu (formát { $found }; tento zná { $known }) a zůstala nedotčená. Aktualizujte reflect.
busy = { $lock ->
    [bot] Nad `{ $path }` už běží jiný bot. Nejdřív ho zastavte.
    [analysis] Analýza už běží.
   *[other] Právě se provádí jiné rozhodnutí. Zkuste to za chvíli.
}
unexpected = Stalo se něco nečekaného ({ $cause }). Podrobnosti jsou v logu procesu.
