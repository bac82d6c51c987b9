"""The Telegram front end: the only part that imports aiogram, which is slow to load."""
