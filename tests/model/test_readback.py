import pytest
from mcp_computer_use.model.readback import means_the_same


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("hello", "HELLO"),
        ("a  b ", "a b"),
        ('it\'s "so" - yes', "it’s “so” – yes"),
        ("5551234567", "(555) 123-4567"),
        ("2024/01/02", "2024-01-02"),
        ("1234.5", "$1,234.50"),
        ("007", "7"),
        ("03/5/2035", "3/5/35"),
        ("14", "14 pt"),
        ("1", "1.0000in"),
        ("50%", "50.00%"),
    ],
)
def test_reformatting_keeps_the_meaning(wanted, found):
    assert means_the_same(wanted, found)


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("-5", "5"),
        ("3/5/2035", "5/3/35"),
        ("3/5/1935", "3/5/35"),
        ("1.5", "15"),
        ("15", "1.5"),
        ("1,5", "15"),
        ("50", "50%"),
        ("App", "Apples"),
        ("123456", "1234"),
        ("a-b", "ab"),
        ("10.0.0.1", "10001"),
        ("=A1-A2", "=A1A2"),
        ("text", ""),
    ],
)
def test_anything_else_is_a_difference(wanted, found):
    assert not means_the_same(wanted, found)
