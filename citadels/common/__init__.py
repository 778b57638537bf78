"""What knows neither game: chance, files, the prompt, autosaves and tournaments."""
