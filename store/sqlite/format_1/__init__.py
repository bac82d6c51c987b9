"""All that only a database of the first release needs."""
