## Soubory, logy a databáze

workspace-missing = Pracovní složka `{ $path }` neexistuje. Připojte ji, nebo opravte `path`.
workspace-unknown = Pracovní složka `{ $name }` už v konfiguraci není.
file-unreadable = `{ $file }` nelze přečíst ({ $cause }). Zkontrolujte, zda je soubor celý, a jeho oprávnění.
file-unwritable = Do `{ $file }` nelze zapisovat ({ $cause }). Zkontrolujte volné místo a oprávnění.
file-too-large = Soubor `{ $file }` přesahuje limit { $limit } MiB a nebyl přečten.
log-unpacks-too-large = Soubor `{ $file }` má po rozbalení přes { $limit } MiB a nebyl přečten.
log-unrecognised = Nic v `{ $file }` nevypadá jako log agenta { $agent }. Zkontrolujte `agent`, nebo reflect aktualizujte.
database-failed = Databáze `{ $file }` selhala ({ $cause }). Zkontrolujte volné místo a oprávnění.
database-newer = Databáze `{ $file }` je z novějšího reflectu (formát { $found }; tento zná { $known }) a zůstala nedotčená. Aktualizujte reflect.
busy = { $lock ->
    [bot] Nad `{ $path }` už běží jiný bot. Nejdřív ho zastavte.
    [analysis] Analýza už běží.
   *[other] Právě se provádí jiné rozhodnutí. Zkuste to za chvíli.
}
unexpected = Stalo se něco nečekaného ({ $cause }). Podrobnosti jsou v logu procesu.
