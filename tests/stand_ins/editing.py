"""What a text field does with keys, on either system."""


def units(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Editable:
    """`text` is what the field shows, and `kept` what its application has been told."""

    text = kept = ""
    anchor = caret = 0
    is_multiline = is_read_only = False

    @property
    def selection(self):
        return tuple(sorted(min(end, len(self.text)) for end in (self.anchor, self.caret)))

    @property
    def selected(self):
        return self.text[slice(*self.selection)]

    def accepted(self, text):
        return text

    def entered(self):
        pass

    def replace_selection(self, new):
        start, end = self.selection
        if not self.is_read_only:
            self.text = self.kept = self.accepted(self.text[:start] + new + self.text[end:])
            self.anchor = self.caret = min(start + len(new), len(self.text))

    def replace_all(self, new):
        self.anchor, self.caret = 0, len(self.text)
        self.replace_selection(new)

    def edit(self, key, clipboard):
        """Takes a chord such as `mod+a` or `shift+left`. Returns whether it meant anything."""
        start, end = self.selection
        line_start, line_end = (
            self.text.rfind("\n", 0, self.caret) + 1,
            f"{self.text}\n".find("\n", self.caret),
        )
        column, above = self.caret - line_start, self.text.rfind("\n", 0, max(line_start - 1, 0)) + 1
        places = {
            "left": self.caret - 1,
            "right": self.caret + 1,
            "home": line_start,
            "end": line_end,
            "up": min(above + column, line_start - 1) if line_start else self.caret,
            "down": line_end + 1 + column,
        }
        match key:
            case "mod+a":
                self.anchor, self.caret = 0, len(self.text)
            case "mod+c":
                clipboard.copy(self.selected)
            case "mod+v":
                self.replace_selection(clipboard.paste())
            case "enter":
                self.replace_selection("\n") if self.is_multiline else self.entered()
            case "backspace" | "delete":
                if start == end:
                    self.anchor = end + 1 if key == "delete" else max(start - 1, 0)
                self.replace_selection("")
            case _ if (place := places.get(key.removeprefix("shift+"))) is not None:
                self.caret = max(0, min(place, len(self.text)))
                self.anchor = self.anchor if key.startswith("shift+") else self.caret
            case _:
                return False
        return True
