import contextlib

import pytest

from benchmarks.tasks.files import make_mail_profile, query
from benchmarks.tasks.task import Home
from tests.harness import PATIENCE_MS

pytestmark = [pytest.mark.anyio, pytest.mark.heavy, pytest.mark.release]


async def test_an_events_drop_down_is_read_back_and_a_misread_date_is_not_confirmed(computer):
    profile = make_mail_profile(Home(computer.home, contextlib.ExitStack()))
    patient = {"timeout_ms": PATIENCE_MS}
    await computer.do("launch", app="Thunderbird", expect='button "Calendar"', **patient)
    await computer.do("click", query='button "Calendar"', expect='tab "Calendar" selected', **patient)
    await computer.do("key", keys="ctrl+i", expect='textbox "Title"', **patient)
    await computer.do("set_value", query='textbox "Title"', value="Stock")

    misread = await computer.call("set_value", query='combobox "Start"', value="2035-03-05")
    dated = await computer.do("set_value", query='combobox "Start"', value="3/5/2035")
    weekly = await computer.do("set_value", query='combobox "Repeat"', value="Weekly")
    await computer.do("click", query="Save and Close", expect='window "New Event*" gone', **patient)
    # Thousands of rows then lie above the rest of the window.
    await computer.do("set_value", query="combobox", value="All Events", within="Thunderbird", **patient)
    await computer.do("wait", until='row "Stock*March 12, 2035*"', **patient)
    await computer.do("set_value", query="combobox", value="Today's Events", **patient)
    await computer.do("key", keys="ctrl+q", expect='window "*Thunderbird" gone', **patient)

    assert misread.error == ("VALUE_MISMATCH", "yes")
    assert (dated.effect, weekly.effect) == ("changed", "confirmed")
    ((rule,),) = query(profile / "calendar-data/local.sqlite", "select icalString from cal_recurrence")
    assert "FREQ=WEEKLY" in rule
