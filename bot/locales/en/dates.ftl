## Dates

format-day = d MMM
format-day-and-year = d MMM y
day-today = today
day-yesterday = yesterday
day-tomorrow = tomorrow
