"""A panel, its tray, and notifications."""

import contextlib
import sys

import pytest

from tests.harness import PATIENCE_MS, connect, until
from tests.installing import APPS, installed

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

PANEL = """<channel name="xfce4-panel" version="1.0"><property name="configver" type="int" value="2"/>
<property name="panels" type="array"><value type="int" value="1"/><property name="panel-1" type="empty">
<property name="plugin-ids" type="array"><value type="int" value="1"/><value type="int" value="2"/></property>
</property></property><property name="plugins" type="empty">
<property name="plugin-1" type="string" value="applicationsmenu"/>
<property name="plugin-2" type="string" value="systray"/></property></channel>"""
# The item must find a tray as it starts, and a launch must end in a window.
SESSION = """mkdir -p "$XDG_CONFIG_HOME/xfce4/xfconf/xfce-perchannel-xml"
cp ~/xfce4-panel.xml "$XDG_CONFIG_HOME/xfce4/xfconf/xfce-perchannel-xml"
xfce4-panel --disable-wm-check &
gdbus wait --session org.kde.StatusNotifierWatcher
exec "$@"
"""


@contextlib.asynccontextmanager
async def with_a_tray(home, **settings):
    (home / "xfce4-panel.xml").write_text(PANEL)
    (home / "session").write_text(SESSION)
    command = ["sh", home / "session", sys.executable, APPS / "tray_app.py", home / "state"]
    async with connect(home, **settings) as computer:
        with installed(home, "Backups", command, []):
            await computer.do("launch", app="Backups", expect="Running", timeout_ms=PATIENCE_MS)
        await until(lambda: shows(computer, 'menuitem "Back up now"'))
        yield computer


async def shows(computer, text):
    return text in (await computer.do("observe", within="desktop")).text


async def ref_of(computer, name):
    (view,) = (await computer.do("observe", within="desktop")).result["observations"]
    return next(element["ref"] for element in view["elements"] if element.get("name") == name)


async def test_a_panel_and_a_tray_items_menu_are_used_and_a_notification_is_read(tmp_path):
    async with with_a_tray(tmp_path) as computer:
        paused = await computer.do("set_value", target=await ref_of(computer, "Paused"), value=True)
        await computer.do("click", target=await ref_of(computer, "Back up now"))
        await until(lambda: shows(computer, 'text "Backup done: 12 files"'))
        await computer.do("click", target=await ref_of(computer, "Applications"), expect="menuitem")

        assert (paused.effect, (tmp_path / "state").read_text()) == ("confirmed", "paused True")


async def test_what_the_policy_denies_is_left_out(tmp_path):
    async with with_a_tray(tmp_path, COMPUTER_DENY_APPS="Vault,xfce4-panel") as computer:
        await computer.do("click", target=await ref_of(computer, "Back up now"))
        await until(lambda: shows(computer, "Backup done"))

        assert not await shows(computer, "Applications")
        assert not await shows(computer, "1234")
