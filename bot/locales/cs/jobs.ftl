## Naplánované úlohy

jobs-unreadable = Seznam naplánovaných úloh `{ $file }` nelze přečíst ({ $cause }). Agent je možná taky nespouští. Oprav soubor, nebo ho obnov ze zálohy.
jobs-not-listed = V `{ $file }` není seznam úloh. Agent je možná taky nespouští. Oprav soubor, nebo ho obnov ze zálohy.
