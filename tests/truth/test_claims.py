"""What the lessons say is true of the data that they are given."""

import pytest

from tests.truth.claims import LESSONS_WITH_DATA, audit, claims_of, facts_used
from tests.truth.datasets import everyday_dataset

every_lesson = pytest.mark.parametrize("lesson", LESSONS_WITH_DATA)
QUICK_SEEDS, SEEDS = range(1, 4), range(33)


@every_lesson
def test_every_fact_in_the_words_has_a_check(lesson):
    used, claims = facts_used(lesson), claims_of(lesson)
    assert set().union(*used.values()) <= claims.facts.keys()
    assert claims.beats.keys() <= used.keys()


@every_lesson
def test_the_words_are_true_of_a_few_datasets(lesson):
    for data in (None, *map(everyday_dataset, QUICK_SEEDS)):
        assert audit(lesson, data)[0] == [], data and data.name


@pytest.mark.slow
@every_lesson
def test_the_words_are_true_of_many_datasets_that_reach_every_variant(lesson):
    claims, met = claims_of(lesson), set()
    for data in (None, *map(everyday_dataset, SEEDS), *claims.hard_cases):
        falsehoods, checked = audit(lesson, data)
        assert falsehoods == [], data and data.name
        met |= checked
    used = set().union(*facts_used(lesson).values())
    assert {name for name, _ in met} >= used | claims.beats.keys()
    assert {(name, not truth) for name, truth in met if truth is not None} <= met
