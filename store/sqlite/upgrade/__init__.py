"""All that only a database of an earlier release needs, besides its migrations."""
