"""Choosing a move from an update alone."""

_LIKED = (("city", "build", "settlement"), ("gold", "cards", "buy", "end", "roll", "decline"))


def option_for(update, rng):
    """Choose in either game: build if possible, and otherwise get on with it."""
    options = update["question"]["options"]
    for verbs in _LIKED:
        if liked := [option for option in options if option["verb"] in verbs]:
            return rng.choice(liked)["id"]
    return rng.choice(options)["id"]
