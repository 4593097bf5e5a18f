"""Reads an HTML report as a program would."""

import base64
import io
from html.parser import HTMLParser

from PIL import Image


class Page(HTMLParser):
    """`tables` holds the rows under each heading."""

    def __init__(self, path):
        super().__init__()
        self.tags = set()
        self.tables = {}
        self.images = []
        self.text = ""
        self.command = ""
        self._tag = ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self._tag = tag
        if tag == "img":
            content = dict(attributes)["src"].removeprefix("data:image/png;base64,")
            self.images.append(Image.open(io.BytesIO(base64.b64decode(content, validate=True))))
        if tag == "tr":
            self._rows.append([])
        if tag in ("td", "th"):
            self._rows[-1].append("")

    def handle_endtag(self, tag):
        self._tag = ""

    def handle_data(self, data):
        self.text += data
        if self._tag == "h3":
            self._rows = self.tables[data] = []
        if self._tag in ("td", "th"):
            self._rows[-1][-1] = data
        if self._tag == "pre":
            self.command = data

    def row(self, title, name):
        return next(row[1:] for row in self.tables[title] if row[0] == name)
