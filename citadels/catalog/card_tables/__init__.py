"""Reading a card table, however it was kept."""
