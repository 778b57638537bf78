"""Choosing a move from an update alone."""

_LIKED = (("city", "build", "settlement"), ("gold", "cards", "buy", "end", "roll", "decline"))


def option_for(update, lots):
    """Choose in either game: build if possible, and otherwise get on with it."""
    options = update["question"]["options"]
    for verbs in _LIKED:
        if liked := [option for option in options if option["verb"] in verbs]:
            return lots.choice(liked)["id"]
    return lots.choice(options)["id"]
