"""A page that lies open in a browser, for Flask's test client: its forms are sent as drawn."""

from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict

from tests.web import upload, words


class Tab(HTMLParser):
    """`Tab(visitor, "clock").press("Add 24 hours")` gives the tab that answers. The old one stays
    as it was, so pressing it again is a double click, a reload or a stale page."""

    def __init__(self, visitor, path="", response=None):
        super().__init__()
        self.visitor = visitor
        self.response = response or visitor.get(path)
        self.status, self.text = self.response.status_code, words(self.response)
        self.forms, self.buttons = [], []
        self._open = None
        self.feed(self.response.text)

    def press(self, label, typed=None, /, **more):
        """`label` is a button's words, or its whole accessible name. A file is (name, content),
        and None unticks a box."""
        button = next(b for b in self.buttons if label in (" ".join(b["text"].split()), b["aria"]))
        action, drawn = button["form"]
        fields = MultiDict([*drawn, *button["field"]])
        for name, value in ((typed or {}) | more).items():
            fields.setlist(name, [upload(*value) if isinstance(value, tuple) else value])
            if value is None:
                del fields[name]
        answer = self.visitor.client.post(action, data=fields, follow_redirects=True)
        return Tab(self.visitor, response=answer)

    def agree(self):
        return self.press(next(b["text"] for b in self.buttons if "Yes, " in b["text"]).strip())

    @property
    def asks(self):
        return "Nothing has been done yet" in self.text

    def field(self, name):
        return next((v for _, fields in self.forms for key, v in fields if key == name), None)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        name, value = given.get("name"), given.get("value", "")
        if tag == "form":
            self.forms.append((given.get("action"), []))
        if not self.forms:
            return
        fields = self.forms[-1][1]
        if tag == "button":
            self._open = {"text": "", "aria": given.get("aria-label"), "form": self.forms[-1]}
            self._open["field"] = [(name, value)] if name else []
            self.buttons.append(self._open)
        elif tag in ("select", "textarea"):
            self._open = {"text": "", "name": name, "chosen": None}
        elif tag == "option" and self._open:
            if self._open["chosen"] is None or "selected" in given:
                self._open["chosen"] = value
        elif tag == "input" and name and given.get("type") != "file":
            is_box = given.get("type") in ("checkbox", "radio")
            fields += [(name, value)] if "checked" in given or not is_box else []

    def handle_data(self, data):
        if self._open:
            self._open["text"] += data

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            value = self._open["chosen"] if tag == "select" else self._open["text"].strip()
            self.forms[-1][1].append((self._open["name"], value or ""))
        if tag in ("select", "textarea", "button"):
            self._open = None
