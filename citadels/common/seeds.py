"""The seed of a deal, and of its rematch."""

from typing import Literal, NamedTuple

from citadels.common.chance import derive_seed, fresh_secret

# A rematch's deal. One "following" from the last lets a script repeat itself.
Deal = Literal["same", "following", "fresh"]


class Seed(NamedTuple):
    """A `keyed` seed is a secret, which no one can work out from the draws."""

    value: int
    keyed: bool


def seed_for(chosen: int | None) -> Seed:
    """Take the seed that was chosen, or else a secret one."""
    return Seed(fresh_secret(), True) if chosen is None else Seed(chosen, False)


def following_seed(seed: Seed) -> Seed:
    """Give the seed of a script's next game."""
    if seed.keyed:
        return Seed(derive_seed(seed.value, "next game", keyed=True), True)
    return Seed(derive_seed(seed.value, "next game") % 2**48, False)
