"""Seeded chance."""

import copy
from collections import Counter
from hashlib import blake2b

import numpy
from hypothesis import example, given
from hypothesis import strategies as st

from citadels.common.chance import Chance, derive_seed, draw_in_words, fresh_secret, fresh_seed


def test_the_draws_are_splitmix64():
    """The first outputs for the seed 1234567 are those of the reference implementation."""
    chance = Chance(1234567)
    draws = [chance.below(1 << 64) for _ in range(3)]
    assert draws == [6457827717110365317, 3203168211198807973, 9817491932198370423]


@given(st.integers(-(2**80), 2**80), st.integers(0, 2**70), st.integers(1, 2**70))
@example(2**63, 2**63 - 1, 7)
@example(2**64 - 1, 0, 2**53)
def test_both_builds_make_the_same_draw(seed, counter, limit):
    """The compiled build's arithmetic in words agrees with the plain one."""
    assert draw_in_words(seed, counter + 1, limit) == Chance(seed, counter).below(limit)


def test_keyed_draws_are_a_keyed_hash_of_the_counter():
    """Every bit of the secret counts, a copy is keyed too, and a derived seed is as long."""
    secret = fresh_secret()
    digest = blake2b(b"1", key=secret.to_bytes(32), digest_size=16).digest()
    assert copy.deepcopy(Chance(secret, keyed=True)).below(2**128) == int.from_bytes(digest)
    draws = {Chance(secret ^ 1 << bit, keyed=True).below(2**128) for bit in range(256)}
    assert len(draws) == 256
    assert min(secret, derive_seed(secret, "dice", keyed=True)) > 2**128


def test_a_copy_goes_on_alike_and_alone():
    """A seed and a counter are the whole state."""
    chance = Chance(5, 9)
    twin = copy.deepcopy(chance)
    first = chance.fraction()
    assert twin != chance
    assert twin.fraction() == first
    assert twin == chance


def test_a_shuffle_gives_every_order_alike():
    """Each of the 6 orders of 3 items comes up about a sixth of the time."""
    chance, orders = Chance(1), Counter()
    for _ in range(3000):
        items = [1, 2, 3]
        chance.shuffle(items)
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(430 < count < 570 for count in orders.values())


def test_weighted_draws_follow_their_weights():
    """A weight of 0 is never drawn, and 3 is drawn about three times as often as 1."""
    chance = Chance(2)
    draws = Counter(chance.weighted([0.0, 1.0, 3.0, 0.0]) for _ in range(2000))
    assert set(draws) == {1, 2}
    assert 1430 < draws[2] < 1570


def test_seeds_for_different_purposes_differ():
    """Derived seeds depend on all their parts, and fresh ones fit any JSON reader."""
    assert len({derive_seed(seed, "dice", seat) for seed in range(5) for seat in range(5)}) == 25
    assert fresh_seed() != fresh_seed() < 2**53


def test_a_limit_may_be_one_of_numpys_integers():
    """The draw is the same plain number."""
    draw = Chance(3).below(numpy.int64(1000))
    assert (type(draw), draw) == (int, Chance(3).below(1000))
