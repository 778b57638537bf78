"""Districts that score more than they cost."""

from citadels.common.wording import Text
from citadels.engine.abilities import Ability, ability
from citadels.engine.cards import PURPLE, BuiltDistrict, City
from citadels.engine.scoring import ScoreInputs
from citadels.engine.state import State


def _other_purples(inputs: ScoreInputs, district: BuiltDistrict) -> int:
    return inputs.colors[PURPLE] - (district.card.color is PURPLE)


@ability("Dragon Gate")
@ability("University")
class TwoExtraPoints(Ability):
    """Scores 2 more."""

    def points(self, inputs: ScoreInputs, district: BuiltDistrict) -> int:
        return 2


@ability("Imperial Treasury")
class ImperialTreasury(Ability):
    """Scores its owner's gold."""

    def points(self, inputs: ScoreInputs, district: BuiltDistrict) -> int:
        return inputs.gold


@ability("Map Room")
class MapRoom(Ability):
    """Scores its owner's cards."""

    def points(self, inputs: ScoreInputs, district: BuiltDistrict) -> int:
        return inputs.hand_size


@ability("Wishing Well", "classic")
class WishingWell(Ability):
    """Scores the city's other purple districts."""

    def points(self, inputs: ScoreInputs, district: BuiltDistrict) -> int:
        return _other_purples(inputs, district)


@ability("Wishing Well", "2016")
class WishingWell2016(Ability):
    """Scores all the city's purple districts."""

    def points(self, inputs: ScoreInputs, district: BuiltDistrict) -> int:
        return inputs.colors[PURPLE]


@ability("Haunted City")
class HauntedCity(Ability):
    """Scores as any colour, unless it was built in the last round."""

    def takes_any_color(self, state: State, district: BuiltDistrict) -> bool:
        return district.round < state.round


@ability("Haunted Quarter")
class HauntedQuarter(Ability):
    """Scores as any colour."""

    def takes_any_color(self, state: State, district: BuiltDistrict) -> bool:
        return True


@ability("Basilica")
class Basilica(Ability):
    """Scores the city's districts of odd cost."""

    def points(self, inputs: ScoreInputs, district: BuiltDistrict) -> int:
        return sum([cost % 2 for cost in inputs.city.costs])


@ability("Capitol")
class Capitol(Ability):
    """Scores 3 for three districts of one colour."""

    def points(self, inputs: ScoreInputs, district: BuiltDistrict) -> int:
        return 3 if max(inputs.colors) >= 3 else 0


@ability("Ivory Tower")
class IvoryTower(Ability):
    """Scores 5 as the only purple district."""

    def points(self, inputs: ScoreInputs, district: BuiltDistrict) -> int:
        return 0 if _other_purples(inputs, district) else 5


@ability("Statue")
class Statue(Ability):
    """Scores 5 with the crown."""

    def points(self, inputs: ScoreInputs, district: BuiltDistrict) -> int:
        return 5 if inputs.has_crown else 0


@ability("Secret Vault")
class SecretVault(Ability):
    """Scores 3 from the hand, and is never built."""

    def forbids_building(self, city: City) -> Text:
        return Text("The Secret Vault can never be built.")

    def points_in_hand(self) -> int:
        return 3
