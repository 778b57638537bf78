"""A plugin with cards that fight back, each on the public interface alone."""
# ruff: noqa: RUF012

from citadels.plugin import Character, Color, District, register


@register
class Tollgate(District):
    """Take 1 gold from another player who builds a green district. Score 1 for each 2 tolls."""

    cost = 3

    def on_any_build(self, owner, builder, card):
        if builder != owner and card.color is Color.GREEN and builder.gold:
            owner.take_gold(builder, 1)
            owner.remember("tolls", owner.recall("tolls") + 1)

    def points(self, owner):
        return owner.recall("tolls") // 2


@register
class Bailiff(Character):
    """Name a later character. When it is revealed, its holder pays you 2 gold, or a card."""

    rank = 3
    question = "What do you owe {owner}: 2 gold, or a card?"
    answers = ("gold", "card")

    def choices(self, owner):
        return owner.ranks_to_come

    def use(self, owner, rank):
        owner.mark(rank)

    def on_marked(self, owner, player):
        if player != owner:
            player.ask()

    def on_answer(self, owner, player, answer, card):
        if (answer == "gold" and player.gold >= 2) or not player.hand_size:
            owner.take_gold(player, 2)
        else:
            owner.take_card(player)


@register
class Cutpurse(Character):
    """Name a later character. When it is revealed, all its holder's gold becomes yours."""

    rank = 2

    def choices(self, owner):
        return owner.ranks_to_come

    def use(self, owner, rank):
        owner.mark(rank)

    def on_marked(self, owner, player):
        owner.take_gold(player, player.gold)


@register
class Sapper(Character):
    """Destroy a district for 1 gold less than its cost. Your red districts pay 1 gold each."""

    rank = 8
    income = Color.RED

    def choices(self, owner):
        players = (owner, *owner.opponents)
        return [site for player in players for site in player.sites if not site.protected]

    def price(self, owner, site):
        return max(site.cost - 1, 0) + site.surcharge

    def use(self, owner, site):
        owner.destroy(site)


@register
class Crypt(District):
    """When another player destroys a district, you may pay 1 gold to take it into your hand."""

    cost = 5
    question = "Pay 1 gold to take the destroyed {card} into your hand?"
    answer_labels = {"yes": "Pay 1 gold, and take it", "no": "Let it go"}

    def on_any_destroy(self, owner, attacker, victim, card):
        if attacker != owner and owner.gold:
            owner.ask(card)

    def on_answer(self, owner, player, answer, card):
        if answer == "yes" and owner.gold and owner.recover(card):
            owner.pay_gold(1)


@register
class Crane(District):
    """Once in your turn, pay 3 gold to move an opponent's district of cost 1 into your city."""

    cost = 4

    def choices(self, owner):
        sites = [site for other in owner.opponents for site in other.sites if not site.protected]
        return [site for site in sites if site.cost == 1 and site.card not in owner.city]

    def price(self, owner, site):
        return 3

    def use(self, owner, site):
        owner.take_district(site)
