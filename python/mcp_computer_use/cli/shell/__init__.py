"""The client behind `call`. It starts for every call, so it imports little beyond the standard library."""
