"""Says on the bus that the screen is locked, as a screen saver or the login service. Usage: locker.py NAME"""

import sys

from jeepney import HeaderFields, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

ANSWERS = {
    ("/org/gnome/ScreenSaver", "GetActive"): ("b", (True,)),
    ("/org/freedesktop/login1/session/auto", "Get"): ("v", (("b", True),)),
}

with open_dbus_connection() as bus:
    bus.send(message_bus.RequestName(sys.argv[1]))
    while message := bus.receive():
        fields = message.header.fields
        if answer := ANSWERS.get((fields.get(HeaderFields.path), fields.get(HeaderFields.member))):
            bus.send(new_method_return(message, *answer))
            print("asked", flush=True)
