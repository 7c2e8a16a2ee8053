"""Connections to Linux's key store that do not crash GNOME Keyring.

It may run a connection's first call before it has registered the caller. If that call is about a collection,
it aborts, and comes back locked for all of the user's programs. keyring connects anew for each lookup.
"""

import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jeepney.io.blocking import DBusConnection


@functools.cache
def introduce_connections() -> None:
    """Makes each new connection first ask for the list of collections, which needs no registered caller."""
    import secretstorage

    connect = secretstorage.dbus_init

    def introduced() -> "DBusConnection":
        connection = connect()
        next(secretstorage.get_all_collections(connection), None)
        return connection

    # keyring takes no connection from its caller.
    secretstorage.dbus_init = introduced
