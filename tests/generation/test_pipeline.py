import pytest

from generation.errors import GenerationError
from generation.pipeline.rng import Domain
from generation.pipeline.runner import Draft, Pipeline, Retry, Stage
from generation.pipeline.seed import parse_seed
from generation.pipeline.trace import Trace


class Rolls(Draft):
    def __init__(self):
        self.rolls = []

    def freeze(self):
        return tuple(self.rolls)


def roll(draft, rng):
    draft.rolls.append(rng.below(10**9))
    draft.note("Rolled.")


def fussy(draft, rng):
    if rng.chance(0.7):
        raise Retry("it was not to my taste")
    roll(draft, rng)


PIPELINE = Pipeline(
    Domain.SPIRE, [Stage("a", roll), Stage("b", roll), Stage("c", fussy, retry_from="a")]
)


def run(seed, trace=None, depth=1, key=()):
    return PIPELINE.run(Rolls, parse_seed(seed), depth, trace, key).freeze()


def test_each_stage_depth_and_key_has_its_own_stream():
    assert len({*run("1"), *run("1", depth=2), *run("1", key=("east",))}) == 9


def test_a_failed_attempt_is_traced_with_its_reason_and_its_work_is_marked_undone():
    traces = [Trace() for _ in range(10)]
    for seed, trace in enumerate(traces):
        assert run(seed, trace) == run(seed) == trace.steps[-1].frame
        assert [step.stage for step in trace.steps if not step.undone] == ["a", "b", "c"]
        assert trace.steps[-1].attempt == trace.attempts
    reasons = {step.text for trace in traces for step in trace.steps if step.failed}
    assert reasons == {"Went back to the a stage: it was not to my taste."}


@pytest.mark.parametrize("seed", range(10))
def test_a_reroll_keeps_the_earlier_stages_even_when_it_has_to_retry(seed):
    trace = Trace()
    base, once = run(seed), run(f"{seed}~1.b.1", trace)
    again = run(f"{seed}~1.b.1~1.c.1")
    assert once[0] == base[0] and once[1] != base[1] and once[2] != base[2]
    assert again[:2] == once[:2] and again[2] != once[2]
    assert [step.frame for step in trace.steps if not step.undone] == [once[:1], once[:2], once]
    assert run(f"{seed}~2.a.1") == base


def test_retries_end_in_an_error_that_names_the_stage_and_the_cause():
    def hopeless(draft, rng):
        raise Retry("nothing fits")

    pipeline = Pipeline(Domain.SPIRE, [Stage("a", roll), Stage("b", hopeless)], most_attempts=7)
    with pytest.raises(GenerationError, match=r'"b" stage .* 7 attempts: nothing fits'):
        pipeline.run(Rolls, parse_seed("1"), 1)
