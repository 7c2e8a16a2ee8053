from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.model.diff import diff, has_effect, without_replaced
from mcp_computer_use.model.elements import Element, Scope, View
from mcp_computer_use.model.geometry import Rect
from mcp_computer_use.model.lines import element_line

SCOPE = Scope(ref="window_1", title="", bounds=Rect(x=0, y=0, width=1, height=1))


def button(number, name="OK", **fields):
    return Element(id=number, ref=f"ui_{number}", role="button", name=name, **fields)


def view(*elements):
    return View(scope=SCOPE, elements=list(elements))


VIEWS = st.dictionaries(
    st.integers(1, 6), st.tuples(st.sampled_from("ab"), st.sampled_from([[], ["pressed"]]))
).map(
    lambda buttons: view(*(button(number, name, states=states) for number, (name, states) in buttons.items()))
)


@given(VIEWS, VIEWS)
def test_applying_a_diff_to_the_old_view_gives_the_new(old, new):
    lines = {element.id: element_line(element) for element in old.elements}
    for change in diff(old, new):
        assert (change.element.id in lines) == (change.kind != "added")
        assert lines.pop(change.element.id, None) != element_line(change.element) or change.kind == "removed"
        if change.kind != "removed":
            lines[change.element.id] = element_line(change.element)

    assert lines == {element.id: element_line(element) for element in new.elements}


def test_what_goes_with_its_parent_is_not_listed():
    changes = diff(view(button(1), button(2, depth=1), button(3)), view())

    assert [change.element.ref for change in changes] == ["ui_1", "ui_3"]


def test_a_clock_is_no_effect_but_is_told_once_it_stops():
    ticking, later, stopped = (
        view(button(1, "1", ambient=True)),
        view(button(1, "2", ambient=True)),
        view(button(1, "2")),
    )

    assert diff(ticking, later) == []
    assert [change.element.name for change in diff(later, stopped)] == ["2"]
    assert not has_effect(ticking, stopped, None)


def test_taking_the_focus_is_an_effect_only_for_another_element_than_the_target():
    before, after = (
        view(button(1, states=["focused"]), button(2)),
        view(button(1), button(2, states=["focused"])),
    )

    assert not has_effect(before, after, target=button(2))
    assert has_effect(before, after, target=button(1))


def test_of_rows_that_got_new_refs_only_those_that_are_gone_are_told_as_removed():
    def rows(first, *names):
        return view(
            *(Element(id=at, ref=f"ui_{at}", role="row", name=name) for at, name in enumerate(names, first))
        )

    told = without_replaced(diff(rows(1, "a", "b", "b"), rows(4, "b")))

    assert [(each.kind, each.element.name) for each in told] == [
        ("added", "b"),
        ("removed", "a"),
        ("removed", "b"),
    ]
