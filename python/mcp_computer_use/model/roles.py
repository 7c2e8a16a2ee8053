"""Families of roles."""

MENU_ITEMS = {"menuitem", "menuitemcheckbox", "menuitemradio"}
CHECKABLE = {"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"}
FIELDS = {"textbox", "searchbox", "combobox", "slider", "spinbutton"}
COLLECTIONS = {"list", "listbox", "table", "grid", "treegrid", "tree", "menu", "tablist", "radiogroup"}
CHOICES = MENU_ITEMS | {"option", "treeitem", "tab", "radio"}
CONTROLS = CHOICES | CHECKABLE | FIELDS | {"button", "link"}
