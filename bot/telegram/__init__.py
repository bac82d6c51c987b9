"""The Telegram front end: the only part that imports aiogram, which is slow to load."""

from bot.telegram.lazy_models import build_models_on_first_use

build_models_on_first_use()  # before any module here imports aiogram
