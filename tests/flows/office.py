"""A site with a login, a form, customers to look up, and a list of several pages."""

import html
from urllib.parse import parse_qs, urlparse

from tests.site.server import PRELUDE

PASSWORD = "tea at four"
CUSTOMERS = {"Grace": "Oslo", "Ada": "Rome", "Bob": "Lima"}
LOGIN = """<title>Sign in</title><form method=post action=/login><label>User <input name=user></label>
<label>Password <input name=password type=password></label><button>Sign in</button></form>"""
HOME = """<title>Office</title><form method=post action=/file><label>Subject <input name=subject></label>
<label>Kind <select name=kind><option>Bug<option>Wish<option>Question</select></label>
<label><input type=checkbox name=urgent> Urgent</label><button>{button}</button></form>
<form action=/find><label>Customer <input name=name></label><button>Find</button></form>
<a href=/logout>Sign out</a>"""

FOUND = """<title>{name} of {city} - Office</title><p>Lives in {city}
<table><tr><td>{city}<td>{name}<td><button onclick="record('{name}')">Call</button></table>"""


class Office:
    def __init__(self, site):
        self.url, self.tickets, self.logins, self.button = site.url, [], 0, "File it"
        self.head, self._sessions = PRELUDE, set()
        site.routes |= dict.fromkeys(("/", "/login", "/logout", "/file", "/find", "/list"), self._answer)

    def end_sessions(self):
        self._sessions.clear()

    def _answer(self, request):
        address = urlparse(request.path)
        query = request.body().decode() if request.command == "POST" else address.query
        given = {name: values[0] for name, values in parse_qs(query).items()}
        if address.path == "/login":
            self.logins += 1
            self._sessions |= {f"id={self.logins}"} if given.get("password") == PASSWORD else set()
            request.answer("", 303, Location="/", Set_Cookie=f"id={self.logins}")
            return
        if address.path == "/logout":
            self._sessions.discard(request.headers["Cookie"])
        is_in = request.headers["Cookie"] in self._sessions
        request.answer(self.head + (self._page(address.path, given) if is_in else LOGIN))

    def _page(self, path, given):
        if path == "/file":
            self.tickets.append((given["subject"], given["kind"], "urgent" in given))
            if given["subject"] == "Silent":
                return "<title>Office</title>"
            if given["subject"] == "Last of the day":
                self.end_sessions()
            number, subject = len(self.tickets) + 100, html.escape(given["subject"])
            return f"<title>Office</title><p>Ticket {number} on {subject} is saved"
        if path == "/find":
            return FOUND.format(name=given["name"], city=CUSTOMERS[given["name"]])
        if path == "/list":
            start = int(given.get("from", 0))
            shown = enumerate(self.tickets[start : start + 2], start + 1)
            rows = "".join(f"<tr><td>{number}<td>{html.escape(own[0])}" for number, own in shown)
            onward = f"<a href='/list?from={start + 2}'>Next</a>" * (start + 2 < len(self.tickets))
            return f"<table><tr><th>No.<th>Subject{rows}</table>{onward}"
        return HOME.format(button=self.button)


async def sign_in(computer, office):
    await computer.do("browser_navigate", url=office.url)
    await computer.do("set_value", query="User", value="ada")
    await computer.do("type", query='textbox "Password"', text="{{secret:OFFICE}}", submit=True)


async def file_a_ticket(computer, office):
    """Saves it as the flow `ticket`."""
    await sign_in(computer, office)
    await computer.do("set_value", query='textbox "Subject"', value="Toner is out")
    await computer.do("set_value", query='combobox "Kind"', value="Wish")
    await computer.do("click", query='button "File it"')
    await computer.do("read")
    inputs = {"subject": "Toner is out", "kind": "Wish"}
    return await computer.do("flow", action="save", name="ticket", inputs=inputs, outputs={"number": "101"})
