"""The review conversation. It yields cards and buttons; Telegram and the terminal both show them."""
