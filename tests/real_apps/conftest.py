import pytest

# A first start otherwise opens a tip over the document, at a moment of its own choosing.
QUIET_OFFICE = """<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product">
<prop oor:name="ooSetupLastVersion"><value>99.9</value></prop></item>
</oor:items>"""


def quiet_office(home):
    settings = home / ".config/libreoffice/4/user/registrymodifications.xcu"
    settings.parent.mkdir(parents=True)
    settings.write_text(QUIET_OFFICE)


@pytest.fixture
async def computer(anyio_backend, tmp_path, serve):
    """A desktop and a home for each test, since real applications remember things."""
    quiet_office(tmp_path)
    async with serve(tmp_path) as computer:
        yield computer
