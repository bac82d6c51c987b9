## Data

format-day = d. M.
format-day-and-year = d. M. y
day-today = dnes
day-yesterday = včera
day-tomorrow = zítra
