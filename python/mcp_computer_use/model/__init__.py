"""Elements, patterns, diffs, results and their text. Pure: nothing here does I/O."""
