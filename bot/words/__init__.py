"""The owner's language: the catalogues in `bot/locales/`, and a finding put into words."""
