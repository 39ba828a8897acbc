import hashlib
import json
import pickle
import random
from collections import Counter

from generation.pipeline.rng import DeterministicRNG, Domain, stable_hash


def stream(*key, seed="moth", domain=Domain.CRAWL):
    rng = DeterministicRNG(seed, domain, *key)
    return [rng.below(1000) for _ in range(5)]


def test_a_stream_never_changes():
    assert stream(5, "rooms") == [917, 902, 145, 87, 122]


def test_a_stream_is_the_one_that_python_promises_for_its_hash():
    hashed = DeterministicRNG.from_hash(stable_hash("moth", Domain.CRAWL, 5))
    promised = random.Random(stable_hash("moth", Domain.CRAWL, 5)).random()
    assert hashed.random() == DeterministicRNG("moth", Domain.CRAWL, 5).random() == promised


def test_a_pickled_stream_goes_on_from_where_it_was():
    rng = DeterministicRNG("moth", Domain.CRAWL)
    rng.random()
    assert pickle.loads(pickle.dumps(rng)).random() == rng.random()


def test_a_hash_is_of_its_parts_as_a_json_array():
    for parts in [(), (1,), (True,), ("1",), ('m"öth\\', Domain.PLAY, -5, 1 << 70)]:
        digest = hashlib.blake2b(
            json.dumps(parts, ensure_ascii=False).encode(), digest_size=8
        ).digest()
        assert stable_hash(*parts) == int.from_bytes(digest)


def test_every_part_of_the_key_gives_another_stream():
    streams = [
        stream(5, "rooms"),
        stream(6, "rooms"),
        stream("5", "rooms"),
        stream(5, "loot"),
        stream(5, "rooms", seed="moths"),
        stream(5, "rooms", domain=Domain.PLAY),
    ]
    assert len(set(map(tuple, streams))) == len(streams)


def test_draws_cover_their_range_and_follow_their_weights():
    rng = DeterministicRNG("1", Domain.PLAY)
    assert {rng.between(2, 4) for _ in range(100)} == {2, 3, 4}
    drawn = Counter(rng.weighted("abc", (1, 0, 3)) for _ in range(2000))
    assert drawn["b"] == 0
    assert 1400 < drawn["c"] < 1600
    shuffled = rng.shuffled(range(20))
    assert sorted(shuffled) == list(range(20)) != shuffled


def test_a_saved_state_carries_on_where_it_stopped():
    first, second = DeterministicRNG("1", Domain.PLAY), DeterministicRNG("2", Domain.PLAY)
    first.random()
    second.state = first.state
    assert second.random() == first.random()
