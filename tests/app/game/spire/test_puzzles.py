from dataclasses import replace
from itertools import permutations

import pytest

from app.game.spire.puzzles import crowns, make_puzzle, size_of
from app.game.spire.puzzles.wards import CLIMBER_MOVES
from generation.pipeline.rng import DeterministicRNG, Domain
from tests.app.game.spire.climbs import CONTENT, choose, inside, option

SOLUTIONS = {
    "levers": "012 023 135 1245 0245",
    "gems": "120 034 341 043 412",
    "procession": "3021 0123 40123 01342 34210",
    "conduit": "024 014 032 0342 2014",
    "wards": "201 201 0123 0123 0123",
    "crowns": "221120 102100 222221 111211 012001",
}
GROWN = {
    "levers": "013 023 135 1245 2456",
    "gems": "120 034 510 035 4103",
    "procession": "3021 0123 40123 01342 045321",
    "conduit": "103 014 342 0342 3142",
    "wards": "201 0123 0123 0123 0123",
}
FAMILIES = list(SOLUTIONS)
DOMAINS = list(CONTENT.spire.domains.values())


def chamber(family, calling="vanguard", **fields):
    return inside(calling, type="puzzle", colour="blue", puzzle=family, **fields)


def solve(climb):
    room = climb.active_room
    return choose(climb, *(f"move:{m}" for m in room.puzzle().solve(room.state.moves)))


@pytest.mark.parametrize("family", FAMILIES)
def test_every_puzzle_is_solved_through_the_player_s_commands(family):
    for number in range(30):
        climb = chamber(family, depth=1 + number % 5 * 5, dice=str(number))
        assert 2 <= climb.active_room.puzzle().par <= 7
        solve(climb)
        assert 1 in climb.world.here.cleared and climb.hero.gold == 10


@pytest.mark.parametrize("family", FAMILIES)
def test_a_room_of_0_1_0_keeps_its_puzzle_because_a_save_holds_only_the_moves(family):
    domains = [replace(DOMAINS[0], puzzle_size=0, crowns=tier) for tier in range(1, 6)]
    assert solutions(family, domains) == SOLUTIONS[family]


@pytest.mark.parametrize("family", GROWN)
def test_puzzles_grow_with_height_and_stay_as_they_are(family):
    assert solutions(family, DOMAINS) == GROWN[family]
    sizes = [size_of(family, domain, 1) for domain in DOMAINS]
    assert len(set(sizes)) >= 3 and sum(sizes[0]) < sum(sizes[2]) <= sum(sizes[4])


def solutions(family, domains):
    puzzles = (
        make_puzzle(family, "moth", tier, 2, size_of(family, domain, tier))
        for tier, domain in enumerate(domains, 1)
    )
    return " ".join("".join(map(str, each.solve())) for each in puzzles)


@pytest.mark.parametrize("riddle", CONTENT.spire.riddles.values(), ids=lambda each: each.id)
def test_every_riddle_can_be_spelt_and_does_not_give_itself_away(riddle):
    climb = chamber("riddle", feature=riddle.id)
    choose(climb, *(f"move:{n}" for n in climb.active_room.puzzle().spell(riddle.answer)))
    assert climb.hero.gold == 10 and riddle.answer not in riddle.text.lower().split()


@pytest.mark.parametrize("family", ["gems", "procession"])
def test_the_clues_allow_one_answer_and_fit_the_screen(family):
    for number in range(40):
        puzzle = make_puzzle(family, str(number), 1, 1, size_of(family, DOMAINS[number % 5], 1))
        answers = permutations(range(len(puzzle.pieces)), puzzle.length)
        assert sum(map(puzzle.solved, answers)) == 1
        assert len(puzzle.attempts if family == "gems" else puzzle.clues) <= 8


def test_wit_buys_hints_but_never_the_whole_answer():
    assert chamber("gems").world.challenge.insight == 1
    climb = chamber("gems", "arcanist")
    answer = climb.active_room.puzzle().solve()
    choose(climb, f"move:{answer[1]}", "hint")
    assert (climb.world.challenge.moves, climb.world.challenge.insight) == (answer[:1], 2)
    assert option(climb, "hint").barred


def test_a_wrong_answer_costs_a_try_and_then_only_giving_up_is_left():
    climb = chamber("gems")
    wrong = [f"move:{move}" for move in climb.active_room.puzzle().solve()[::-1]]
    choose(climb, *wrong, "again", *wrong)
    assert [each.id for each in climb.options() if not each.barred] == ["yield", "back"]
    choose(climb, "yield")
    assert 1 in climb.world.here.cleared and climb.hero.hp < climb.hero.max_hp
    assert (climb.hero.gold, climb.hero.xp) == (0, 0)


def test_spells_and_items_are_moves_against_wards_and_are_spent():
    climb = chamber("wards", "arcanist")
    mana = climb.hero.mana
    choose(climb, "cast:sp_rime")
    assert (climb.world.challenge.moves, climb.hero.mana) == ([CLIMBER_MOVES["cold"]], mana - 3)
    climb = chamber("wards", "duellist")
    choose(climb, "use:sp_fire_flask")
    assert climb.world.challenge.moves == [CLIMBER_MOVES["fire"]]
    assert "sp_fire_flask" not in [item.id for item in climb.hero.pack]


def test_a_stride_takes_a_crown_and_is_swapped_for_the_middle_one():
    board = crowns.Board(ring=(5, -3, 9, 1), hand=(1, 3, 6), other_hand=(2, 4, 7), middle=5)
    assert board.play(1) == ((1, 5, -3), (2, 4, 7), (1, 5, 6), 3, 0, 9)
    assert board.landing(2) == -3


@pytest.mark.parametrize("rank", ["quartz", "sunstone"])
def test_the_crowns_opponent_beats_a_random_player_nine_times_in_ten(rank):
    rng, wins, games = DeterministicRNG("crowns", Domain.PLAY), 0, 400
    for _ in range(games):
        board = crowns.deal(rng)
        while board.ring:
            board = board.play(rng.below(3))
            board = board.play(crowns.best_move(board, CONTENT.spire.domains[rank].crowns))
        wins += board.other_score > board.score
    assert wins >= 0.9 * games


def test_it_looks_further_ahead_in_each_domain_but_weighs_few_positions(monkeypatch):
    depths = [domain.crowns for domain in CONTENT.spire.domains.values()]
    assert depths == sorted(set(depths))
    weighed, lead = [], crowns._lead
    monkeypatch.setattr(crowns, "_lead", lambda *args: weighed.append(1) or lead(*args))
    crowns.best_move(crowns.deal(DeterministicRNG("1", Domain.PLAY)), depths[-1])
    assert 0 < len(weighed) < 600
