import pytest
from mcp_computer_use.model.repeats import around_the_content, as_before, as_read, counterparts

from tests.model.views import view_of

CARDS = 'text "{}"\nbutton "Delete"\ntext "B"\nbutton "Delete"'
TWINS = 'list "Tags"\n  button "x"\n  button "x"'


@pytest.mark.parametrize(
    ("old", "new", "pairs"),
    [
        ('button "A"\nbutton "B"', 'button "B" disabled\nbutton "C"', {101: 2}),
        (CARDS.format("A"), CARDS.format("X"), {103: 3}),
        (TWINS, TWINS, {101: 1, 102: 2, 103: 3}),
        (TWINS, f'{TWINS}\n  button "x"', {101: 1}),
        ('tabpanel "One"\n  button "Apply"', 'tabpanel "Two"\n  button "Apply"', {}),
        ('main "One"\n  link "Help"', 'main "Two"\n  link "Help"', {101: 1, 102: 2}),
        (
            'document "One"\n  link "Home"\n  button "Delete"',
            'document "Two"\n  link "Home"\n  button "Delete"',
            {101: 1, 102: 2},
        ),
    ],
    ids=["alone", "twins", "twins in order", "one twin more", "another panel", "main", "another document"],
)
def test_what_takes_anothers_place(old, new, pairs):
    found = counterparts(view_of(old), view_of(new, first=101))

    assert {key: own.id for key, own in found.items()} == pairs


@pytest.mark.parametrize(
    ("text", "around"),
    [
        ('banner\n  button "Out"\nbutton "Menu"\nmain\n  button "Delete"', {1, 2, 3}),
        ('main\n  navigation\n    link "Next"\n  link "Edit"', {2, 3}),
        ('link "Home"\nbutton "Delete"\ntext "Footer"', {1, 3}),
    ],
)
def test_what_belongs_to_the_site(text, around):
    assert around_the_content(view_of(text)) == around


NAV = 'navigation\n  link "A"\n  link "B"\n  link "C"'


@pytest.mark.parametrize(
    ("old", "new", "sizes"),
    [
        (NAV, NAV, {101: 4}),
        (NAV, f"{NAV} selected", {}),
        (f'{NAV}\n  link "D"', NAV, {102: 3}),
        (NAV, 'navigation\n  link "C"\n  link "B"\n  link "A"', {}),
        ('text "A"\ntext "B"\ntext "C"', 'text "A"\ntext "B"\ntext "C"', {}),
    ],
    ids=["same", "a state", "one has gone", "another order", "no ref"],
)
def test_what_is_as_before(old, new, sizes):
    old, new = view_of(old), view_of(new, first=101)
    redrawn = counterparts(old, new)

    assert {key: fold.size for key, fold in as_before(old, new, redrawn, lambda _: True).items()} == sizes
    assert as_before(old, new, redrawn, lambda element: element.name != "B") == {}


def test_only_content_that_the_text_holds_is_folded():
    view = view_of('row "a | 1"\nrow "b | 2"\nrow "c | 3"\nrow "d | 4"\n  button "d"\nrow "e | 5"')

    assert {key: fold.size for key, fold in as_read(view.elements, "a 1 b 2 c 3 d 4").items()} == {1: 3}
