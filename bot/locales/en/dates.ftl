## Dates

format-day = d MMM
format-day-and-year = d MMM y
when-today = today { $time }
when-yesterday = yesterday { $time }
when-tomorrow = tomorrow { $time }
when-other = { $day } { $time }
