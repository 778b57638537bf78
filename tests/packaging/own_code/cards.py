"""A user's plugin."""

from citadels.plugin import Character, Color, District, register


@register
class Mint(District):
    """Once in your turn, gain 1 gold. Your districts cost 1 less."""

    cost = 1

    def use(self, owner, choice):
        owner.gain_gold(1)

    def build_cost(self, card, cost):
        return cost - 1


@register
class Jester(Character):
    """Take a random card from a player. You may build 2 districts."""

    rank = 6
    income = Color.GREEN
    build_limit = 2

    def choices(self, owner):
        return [other for other in owner.opponents if other.hand_size]

    def use(self, owner, choice):
        owner.take_card(choice)
