"""The process that shows a toolkit's windows. GTK's runs in the system's Python, without our packages."""
