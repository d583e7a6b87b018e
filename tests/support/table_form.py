"""The form for your own table, driven without a browser by relaying its controls as its view does."""

from base64 import b64decode
from pathlib import Path

from bs4 import BeautifulSoup

from logitlab.figures._table_form import respond

TESTS = Path(__file__).parents[1]
COUNTED = "Counts", "n"
CODE = "In dose, -999 is", "missing: leave out those rows"
COMMA = "comma, as in 1,5"
# Awkward files: what is said before a fit, the answer to give, and then what the result must say.
AWKWARD = {
    "missing_code.csv": ("Is that a code for a missing value?", CODE, ["Log-likelihood -25.4244"]),
    "thousands_points.csv": ("Decimal mark", ("Decimal mark", COMMA), ["Log-likelihood -38.1805"]),
    "grouped_rows.csv": ("how many examples each row stands for", COUNTED, ["Log-likelihood -78.1786"]),
    "indexed_first_row_gap.csv": (None, None, ["Log-likelihood -29.6160"]),
    "stray_cell.csv": (None, None, ["Log-likelihood -10.8714", "has no name, and holds only"]),
    "nested_categories.csv": (None, None, ["Log-likelihood -26.4918", "'shed=no garden' were left out"]),
    "category_and_its_code.csv": (None, None, ["'wood_code' is determined by 'wood'", "Untick 'wood_code',"]),
    "weka.arff": (None, None, ["Log-likelihood -10.8714", "Probability that class"]),
}


def awkward_file(name):
    return next(TESTS.glob(f"*/tables/{name}"))


class Form:
    def __init__(self, content, name="table.csv"):
        self.name, self.data = name, content.encode() if isinstance(content, str) else content
        self.page, self.values = BeautifulSoup("", "html.parser"), {}
        self.send("open")

    def send(self, action="", changes=()):
        values = {box["name"]: box.has_attr("checked") for box in self.page.select("input")}
        values |= {select["name"]: _chosen(select)["value"] for select in self.page.select("select")}
        self.values |= values | dict(changes)
        request = {"id": "form", "name": self.name, "values": self.values, "action": action}
        reply = respond(request, self.data)
        self.page, self.pictures = BeautifulSoup(reply["html"], "html.parser"), reply["pictures"]
        return self

    def _select(self, title):
        return self.page.find(id=self.page.find("label", string=title)["for"])

    def chosen(self, title):
        return _chosen(self._select(title)).text

    def choose(self, title, text):
        select = self._select(title)
        return self.send(changes={select["name"]: select.find("option", string=text)["value"]})

    def _boxes(self):
        return {box.get("aria-label", box.parent.text): box for box in self.page.select("input")}

    def tick(self, title, ticked=True):
        return self.send(changes={self._boxes()[title]["name"]: ticked})

    @property
    def ticked(self):
        return [title for title, box in self._boxes().items() if box.has_attr("checked")]

    def fit(self, action="fit"):
        return self.send(action).page.select_one("[data-analysis]")

    def code(self, language):
        return self.page.select_one(f'[data-code="{language}"]').text

    def results(self):
        return b64decode(self.page.find(download="results.csv")["href"].partition(",")[2])


def _chosen(select):
    return select.find("option", selected=True) or select.option
