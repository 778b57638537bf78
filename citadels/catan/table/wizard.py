"""The choices for a new game of Catan: as options, and as what `new` asks."""

from argparse import ArgumentParser
from collections.abc import Mapping

from citadels.catan.engine.pieces import TABLE_SIZES
from citadels.common.wizard import WizardAnswer, WizardStep


def add_rule_options(parser: ArgumentParser) -> None:
    """Add the options that choose among the rules."""
    parser.add_argument("--simple", action="store_true", help="no development cards, no harbours")
    parser.add_argument("--no-offers", action="store_true", help="no trade between players")


def steps(chosen: Mapping[str, str]) -> list[WizardStep]:
    """List what `new` asks."""
    sizes = tuple(WizardAnswer(str(count), "", (f"--players={count}",)) for count in TABLE_SIZES)
    players = WizardStep("players", "How many players, people and computer together?", sizes, "4")
    people = tuple(
        WizardAnswer(str(count), "", (f"--humans={count}",))
        for count in range(1, int(players.offered(chosen)) + 1)
    )
    levels = (
        WizardAnswer("random", "makes any legal move", ("--bots=random",)),
        WizardAnswer("normal", "saves up, and bargains", ("--bots=normal",)),
    )
    rules = (
        WizardAnswer("full", "the whole game"),
        WizardAnswer("simple", "no development cards, and no harbours", ("--simple",)),
        WizardAnswer("no offers", "no trade between players", ("--no-offers",)),
    )
    paces = (
        WizardAnswer("steps", "you throw your own dice"),
        WizardAnswer("auto", "your dice are thrown for you", ("--auto",)),
    )
    return [
        players,
        WizardStep("people", "How many people are at this keyboard?", people, "1"),
        WizardStep("opponents", "How strong is the computer?", levels, "normal"),
        WizardStep("rules", "Which rules?", rules, "full"),
        WizardStep("pace", "At what pace?", paces, "steps"),
    ]
