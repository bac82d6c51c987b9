"""The records, and what follows from them. Nothing here reads or writes anything."""
