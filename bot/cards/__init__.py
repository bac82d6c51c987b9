"""What the owner is shown. Building a card only reads."""
