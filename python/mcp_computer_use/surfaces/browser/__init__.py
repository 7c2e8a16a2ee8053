"""Web pages as a surface: Playwright for the browser and its input, one page script for the rest."""
