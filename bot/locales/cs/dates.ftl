## Data

format-day = d. M.
format-day-and-year = d. M. y
when-today = dnes { $time }
when-yesterday = včera { $time }
when-tomorrow = zítra { $time }
when-other = { $day } { $time }
