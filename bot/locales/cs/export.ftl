export-no-file = Vynecháno: `{ $sha }`. V té složce není `{ $file }` a soubor jen s opravou by při příštím nasazení smazal zbytek. Pokud ho má nasazení přinášet, zkopíruj ho tam celý.
