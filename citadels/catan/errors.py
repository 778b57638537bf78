"""The four kinds of refusal. Each leaves the game as it was."""

from citadels.common.errors import InputError


class CatanError(InputError):
    """A move was refused. The message gives the rule behind it."""


class InsufficientResourcesError(CatanError):
    """The player lacks the resources or the development card that the move needs."""


class IllegalBuildPositionError(CatanError):
    """The piece may not stand there."""


class IllegalActionError(CatanError):
    """The move is not allowed now, or the player has no such piece left."""


class NoMoreCardsError(CatanError):
    """The bank or the development deck cannot give what the move asks for."""
