"""What the owner touches: commands, configuration, the review, Telegram and the terminal. Internal."""
