import datetime
import random

import pytest
from mcp_computer_use.model.moments import Moment, are_written, is_same_time, moments_in


@pytest.mark.parametrize(
    ("value", "count"),
    [
        ("2030-12-31", 1),
        (" 2030-12-31T23:59 ", 1),
        ("2030-12-31 7:05:09", 1),
        ("9:30", 1),
        ("2030-01-01/2030-02-01", 2),
        ("2030-01-01 to 2030-02-01", 2),
        ("2030-01-01\n2030-02-01", 2),
        ("2030-02-30", 0),
        ("25:00", 0),
        ("31/12/2030", 0),
        ("2030-12-31/", 0),
        ("due 2030-12-31", 0),
        ("", 0),
    ],
)
def test_only_iso_text_is_a_moment(value, count):
    assert len(moments_in(value)) == count


@pytest.mark.parametrize(
    ("value", "texts", "placeholder", "holds"),
    [
        ("2024-02-09", ["09.02.2024"], "", True),
        ("2024-02-09", ["Fri Feb 09 2024"], "", True),
        ("2024-02-09", ["2/9/24"], "", True),
        ("2024-02-09", ["02/09/2024"], "DD/MM/YYYY", False),
        ("2024-02-09", ["09.02.2024"], "TT.MM.JJJJ", True),
        ("2024-02-09", ["2024-09-02"], "", False),
        ("2024-02-09", ["March 9, 2024"], "", False),
        ("2024-02-09", ["02/09/2025"], "", False),
        ("2024-02-09", [""], "", False),
        ("14:30", ["2:30 PM"], "", True),
        ("14:30", ["2:30"], "", False),
        ("00:30", ["12:30 a.m."], "", True),
        ("2024-02-09T14:30", ["2024-02-09 14:30:00"], "", True),
        ("2024-02-09T14:30", ["2024-02-09"], "", False),
        ("2024-02-09/2024-03-01", ["2024-02-09 to 2024-03-01"], "", True),
        ("2024-02-09/2024-03-01", ["2024-03-01", "2024-02-09"], "", False),
        ("2024-02-09/2024-03-01", ["2024-02-09"], "", False),
    ],
)
def test_a_moment_is_known_as_a_field_writes_it(value, texts, placeholder, holds):
    assert are_written(moments_in(value), texts, placeholder) == holds


def test_each_spelling_means_its_moment_and_not_the_next_day():
    chance = random.Random(1)
    for _ in range(300):
        day = datetime.date(1950, 1, 1) + datetime.timedelta(chance.randrange(40_000))
        time = chance.choice([None, datetime.time(chance.randrange(24), chance.randrange(60))])
        placeholder = chance.choice(["", "dd.mm.yyyy", "MM/DD/YYYY", "YYYY/MM/DD"])
        for text in Moment(day, time).spellings(placeholder):
            assert Moment(day, time).is_written(text, placeholder)
            assert not Moment(day + datetime.timedelta(1), time).is_written(text, placeholder)


def test_a_label_is_a_time_only_if_it_is_nothing_else():
    assert (is_same_time("2:30 PM", "14:30"), is_same_time("Room 14:30", "14:30")) == (True, False)
