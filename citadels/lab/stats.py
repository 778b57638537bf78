"""How characters, districts and seats fare over a tournament."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import sqrt
from typing import Final

from citadels.common.text import table_lines
from citadels.common.tournament.runner import GameRow, Output
from citadels.common.tournament.standings import wilson_interval
from citadels.engine.cards import Card
from citadels.engine.state import State

WON: Final = "won "  # A prefix to a tally's key, for the wins among its cases.
ANY_DISTRICT: Final = "(any)"
_ROUNDS: Final = "rounds"
_CUT_SHORT: Final = "cut short"
_MIXED_BOTS: Final = (
    "The bots differ, so whatever the best one likes looks strong. To judge cards, seat one bot "
    "everywhere."
)
_TABLES: Final = {
    "character": ("Character", "Picks", "A win is a pick by the player who went on to win."),
    "district": (
        "District",
        "Cities",
        "A win is a winner's final city with it. Winners build more, so compare with (any).",
    ),
    "seat": ("Seat", "Games", ""),
    "place": ("Place in the first selection", "Games", ""),
}


def tally_game(state: State, first_crown: int, winner: int) -> Counter[str]:
    """Count what each seat had in a finished game that kept its events, and what the winner had."""
    assert state.log is not None
    rules = state.rules
    had = [
        (event.seat, f"character:{event.rank} {rules.cast[event.rank].name}")
        for event in state.log
        if event.kind == "pick"
    ]
    for seat, city in enumerate(state.cities):
        for card in dict.fromkeys(city.cards):
            had += [(seat, f"district:{card}"), (seat, f"district:{ANY_DISTRICT}")]
        place = (seat - first_crown) % rules.seats
        had += [(seat, f"seat:{seat + 1}"), (seat, f"place:{place + 1}")]
    won = [WON + key for seat, key in had if seat == winner]
    tallies = Counter([key for _, key in had] + won)
    tallies[_ROUNDS], tallies[_CUT_SHORT] = state.round, int(not state.completed)
    return tallies


@dataclass
class Rate:
    """Wins over cases, which come in clusters: those of one deal are not independent."""

    deals: int = 0
    cases: int = 0
    wins: int = 0
    cases_squared: int = 0
    wins_squared: int = 0
    products: int = 0

    def add_deal(self, cases: int, wins: int) -> None:
        """Count all that the games of one deal showed."""
        self.deals += 1
        self.cases += cases
        self.wins += wins
        self.cases_squared += cases * cases
        self.wins_squared += wins * wins
        self.products += cases * wins

    @property
    def rate(self) -> float:
        """The share of the cases that were wins."""
        return self.wins / self.cases

    def standard_error(self) -> float:
        """Give the standard error of `rate`, where wins may be any amounts. It needs two deals."""
        return sqrt(self._spread() * self.deals / (self.deals - 1)) / (self.cases * self.cases)

    def _spread(self) -> int:
        """Give the spread of the deals about the rate, times cases squared to keep it whole."""
        cases, wins = self.cases, self.wins
        return (
            self.wins_squared * cases * cases
            - 2 * self.products * wins * cases
            + self.cases_squared * wins * wins
        )

    def interval(self) -> tuple[float, float]:
        """Give Wilson's 95% interval, for the effective sample size of the clusters."""
        cases, wins = self.cases, self.wins
        spread = self._spread()
        size = float(self.deals)
        if spread:
            measured = wins * (cases - wins) * cases * cases / spread
            size = min(cases, measured * (self.deals - 1) / self.deals)
        return wilson_interval(self.rate * size, size)

    def cells(self) -> list[str]:
        """Write the cases, the wins, the rate and its interval."""
        low, high = self.interval()
        return [f"{self.cases:,}", f"{self.wins:,}", f"{self.rate:.1%}", f"{low:.1%} - {high:.1%}"]


class TallySums(Output):
    """Sums the tallies of games, which must come in order, deal by deal."""

    def __init__(self) -> None:
        self._games = 0
        self._rates: defaultdict[str, Rate] = defaultdict(Rate)
        self._seed: int | None = None
        self._deal: Counter[str] = Counter()

    def add(self, row: GameRow) -> None:
        if row.seed != self._seed:
            self._close_deal()
            self._seed = row.seed
        self._games += 1
        self._deal.update(row.outcome.tallies)

    def _close_deal(self) -> None:
        for key, cases in self._deal.items():
            if not key.startswith(WON):
                self._rates[key].add_deal(cases, self._deal[WON + key])
        self._deal.clear()


class Statistics(TallySums):
    """The win rates of `--stats`: by character, district, seat and place in the first selection."""

    def __init__(self, deck: Iterable[Card], mixed_bots: bool) -> None:
        super().__init__()
        self._districts = [str(card) for card in dict.fromkeys(deck) if card.buildable]
        self._mixed_bots = mixed_bots

    def lines(self) -> Iterator[str]:
        self._close_deal()
        yield ""
        yield f"A game lasts {self._rates[_ROUNDS].cases / self._games:.1f} rounds on average."
        if cut_short := self._rates[_CUT_SHORT].cases:
            yield f"Games that ended with no complete city: {cut_short:,}"
        if self._mixed_bots:
            yield _MIXED_BOTS
        for kind, (title, unit, note, rates) in zip(_TABLES, self.tables(), strict=True):
            yield ""
            rows = [[name, *rate.cells()] for name, rate in rates.items()]
            yield from table_lines([title, unit, "Wins", "Win rate", "95% interval"], rows)
            if note:
                yield note
            if kind == "district" and (unbuilt := [n for n in self._districts if n not in rates]):
                yield f"In no final city: {', '.join(unbuilt)}"

    def tables(self) -> Iterator[tuple[str, str, str, dict[str, Rate]]]:
        """Give each table's title, what it counts, its note and its rates."""
        self._close_deal()
        for kind, (title, unit, note) in _TABLES.items():
            rates = {
                key.partition(":")[2]: rate
                for key, rate in sorted(self._rates.items())
                if key.startswith(f"{kind}:")
            }
            if kind == "district":
                rates = dict(
                    sorted(rates.items(), key=lambda row: (row[0] != ANY_DISTRICT, -row[1].rate))
                )
            yield title, unit, note, rates
