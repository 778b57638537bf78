"""The coach: advice on a decision, and the review of a game, from one seat's view alone."""
