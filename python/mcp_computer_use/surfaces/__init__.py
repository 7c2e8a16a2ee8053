"""What can be read and driven: windows, pages and their pixels."""
