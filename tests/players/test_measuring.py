"""The scripts in `tools/bots/` that measure the bots."""

from citadels import make_bot
from tests.players.asking import NORMAL
from tools.bots import measure_farming
from tools.bots.farmer import Dossier
from tools.bots.trials import trial


class Creature:
    """A creature of habit: it takes the highest rank that it is offered."""

    def choose(self, view, options):
        return options[-1] if view.question == "pick" else NORMAL.choose(view, options)


def test_the_farmer_learns_its_victims_habit():
    """After studying a few games, it hits far more often than it did before."""
    dossier = Dossier()

    def share_of_hits():
        games = [measure_farming.play(seed, Creature(), 1, dossier) for seed in range(6)]
        return sum(game["hits"] for game in games) / sum(game["strikes"] for game in games)

    before = share_of_hits()
    dossier.study()
    assert before < 0.5 < 0.75 < share_of_hits()


def test_a_trial_counts_the_wins_of_the_bot_on_trial():
    """`normal` wins all four games against `random` players, and `random` none against it."""
    assert trial(NORMAL, make_bot("random"), 4, 4, 1).startswith("100.0% (51.0-100.0) of 4; 0 ")
    assert trial(make_bot("random"), NORMAL, 4, 4, 1).startswith("0.0% (0.0-49.0) of 4; 0 ")
