import pytest
from mcp_computer_use.model.results import Observation, Result
from mcp_computer_use.session.shown import Shown

from tests.model.views import SCOPE, view_of


def table(*rows):
    """Each row's last cell is a field."""
    view = view_of("\n".join(f'row "{row}"\n  textbox = "{row.rpartition("| ")[2]}"' for row in rows))
    fields = view.elements[1::2]
    view.elements[1::2] = [own.model_copy(update={"row": row}) for own, row in zip(fields, rows, strict=True)]
    return view


@pytest.mark.parametrize(
    ("before", "after", "is_same"),
    [
        (["Start | 1/1 11:00", "End | 1/1 12:00"], ["Start | 3/5 11:00", "End | 3/5 12:00"], True),
        (["Tea | 1", "Rum | 2"], ["Rum | 2", "Tea | 3"], False),
        (["Item 1 | 1"], ["Item 2 | 2"], False),
        (["Remove | Ada", "Remove | Bo"], ["Remove | Bo", "Remove | Cy"], False),
        (["Ada"], ["Bo"], False),
    ],
)
def test_a_ref_outlives_an_edit_only_in_a_row_that_its_label_tells_apart(before, after, is_same):
    shown = Shown()
    shown.note(Result(observations=[Observation(scope=SCOPE, elements=table(*before).elements)]))

    shown.note_edits(table(*before), table(*after), target=None)

    assert shown.fingerprint("ui_2").row == (after if is_same else before)[0]
