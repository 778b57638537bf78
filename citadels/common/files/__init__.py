"""Reading and writing people's files: text, JSON, saves and autosaves."""
