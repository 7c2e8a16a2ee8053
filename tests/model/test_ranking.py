from mcp_computer_use.model.elements import Element
from mcp_computer_use.model.patterns import parse_query
from mcp_computer_use.model.ranking import near_misses

MENU = Element(id=1, role="menuitem", name="File")
STATUS = Element(id=2, role="status", name="Nothing is selected")


def test_the_only_element_of_the_role_says_more_than_a_faint_likeness():
    assert near_misses(parse_query('status "*151 files*"'), [MENU, STATUS], 5) == [STATUS]


def test_the_very_name_under_another_role_says_more_still():
    assert near_misses(parse_query('status "File"'), [MENU, STATUS], 5) == [MENU]
