"""Time from choosing a file to the result on the page "Your own table", and ``read_table`` beside pandas.

Build the site first. The page's table has 17 columns of numbers, 2 of categories and a label. Python is
ready, since a sample has been opened, and each round has a new file. The result includes cross-validation and
the pictures. Each figure is a median.

``read_table`` and ``pandas.read_csv`` take turns on the same bytes, and each figure is the least CPU time.
pandas is told the separator and the decimal mark. It checks nothing, and makes no indicators.
"""

import csv
import io
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
import pandas as pd

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.chromium import chromium
from support.site import SITE, serve

from logitlab import read_table

ROUNDS = 3
SIZES = [10_000, 100_000]
READING_ROUNDS = 7
READING_SIZES = [100, 1_000, 10_000, 100_000]
DROP_AND_FIT = """async (text) => {
  const until = (selector) => new Promise((done) => {
    const look = () => document.querySelector(selector) && done();
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
  });
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "table.csv"));
  const start = performance.now();
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  await until(".ck-primary[value=fit]");
  const read = performance.now();
  document.querySelector(".ck-primary[value=fit]").click();
  await until("[data-analysis] canvas");
  return [(read - start) / 1000, (performance.now() - start) / 1000];
}"""


def table(rows: int, seed: int) -> str:
    random = np.random.default_rng(seed)
    numbers = random.normal(size=(rows, 17))
    frame = pd.DataFrame((50 + 10 * numbers).round(2)).add_prefix("x")
    frame["region"] = random.choice(["north", "south", "east", "west"], rows)
    frame["smoker"] = random.choice(["yes", "no"], rows)
    frame["outcome"] = np.where(numbers[:, :4].sum(axis=1) > random.logistic(size=rows), "ill", "well")
    return frame.to_csv(index=False)


def files(rows: int) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each kind of file, its text, and what pandas must be told about it."""
    random = np.random.default_rng(rows)

    def labelled(columns: Any) -> pd.DataFrame:
        return pd.DataFrame(columns).add_prefix("x").assign(outcome=random.integers(0, 2, rows))

    mixed = labelled(
        {
            "age": random.integers(18, 90, rows),
            "pay": random.lognormal(8, 1, rows).round(2),
            "height": random.normal(170, 9, rows).round(1),
            "job": random.choice(["clerk", "self-employed", "retired", "café owner"], rows),
            "home": random.choice(["own", "rent", "with family"], rows),
            "loan": random.choice(["Yes", "No"], rows),
        }
    )
    yield "The page's table", table(rows, 0), {}
    yield "Numbers of 17 digits", labelled(random.normal(size=(rows, 10))).to_csv(index=False), {}
    yield "Ratings from 1 to 7", labelled(random.integers(1, 8, (rows, 25))).to_csv(index=False), {}
    yield "Numbers and text", mixed.to_csv(index=False), {}
    yield "The same, all quoted", mixed.to_csv(index=False, quoting=csv.QUOTE_ALL), {}
    european = {"sep": ";", "decimal": ","}
    yield "The same, with decimal commas", mixed.to_csv(index=False, **european), european


def seconds(read: Callable[..., object], text: str, **options: str) -> float:
    file, start = io.BytesIO(text.encode()), process_time()
    read(file, **options)
    return process_time() - start


def time_the_library() -> None:
    lines: dict[str, list[str]] = {}
    for rows in READING_SIZES:
        for kind, text, options in files(rows):
            rounds = [
                (seconds(read_table, text, label="outcome"), seconds(pd.read_csv, text, **options))
                for _ in range(READING_ROUNDS)
            ]
            ours, theirs = 1000 * np.min(rounds, axis=0)
            lines.setdefault(kind, []).append(f"{ours:.1f} / {theirs:.1f} = {ours / theirs:.1f}")
    print("| `read_table`, ms / pandas, ms |", *(f"{rows:,} rows |" for rows in READING_SIZES))
    print("|---" + "|--:" * len(READING_SIZES) + "|")
    for kind, cells in lines.items():
        print(f"| {kind} |", *(f"{cell} |" for cell in cells))


def time_the_page() -> None:
    print("| Rows | Page's preview, s | Page's result, s |")
    print("|--:" * 3 + "|")
    with serve(SITE) as url, chromium() as browser, browser.new_page() as page:
        page.goto(f"{url}book/your-table.html")
        page.get_by_role("button", name="seeds.csv").click()
        page.get_by_label("Label").wait_for(timeout=120_000)
        for rows in SIZES:
            texts = [table(rows, seed) for seed in range(ROUNDS)]
            preview, result = np.median([page.evaluate(DROP_AND_FIT, text) for text in texts], axis=0)
            print(f"| {rows:,} | {preview:.2f} | {result:.2f} |")


def main() -> None:
    if not SITE.is_dir():
        sys.exit("There is no site to time. Run `python run.py build` first.")
    time_the_page()
    print()
    time_the_library()


if __name__ == "__main__":
    main()
