"""A category is found again as its file spelt it, however it came to be fitted."""

import io
import sys
import unicodedata

import pandas as pd
import pytest

from logitlab import fit, read_table
from logitlab.fitting.text import clean, folded

SPELLINGS = ["York ❤️", "Yo\u00adrk\u200f", "New\u00a0 York", "More…", "etc..", "St .", "J\u030cork", "Straße"]


def towns(spelling: str, other: str = "Strasse") -> pd.DataFrame:
    return pd.DataFrame({"town": [spelling] * 4 + [other] * 4, "sold": [1, 1, 1, 0, 1, 0, 0, 0]})


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_fitted_category_is_predicted_whichever_way_each_table_came(spelling):
    frame = towns(spelling)
    read, y = read_table(io.BytesIO(frame.to_csv(index=False).encode()), "sold")
    for model, rows in [(fit(read, y), frame), (fit(read, y), read), (fit(frame[["town"]], y), frame)]:
        assert model.predict_proba(rows)[:, 1] == pytest.approx([0.75] * 4 + [0.25] * 4)
    assert fit(frame[["town"]], y).predict_proba(read)[:, 1] == pytest.approx([0.75] * 4 + [0.25] * 4)


def test_flags_that_differ_only_in_their_tags_are_two_categories():
    england, wales = (
        f"🏴{''.join(chr(0xE0000 + ord(c)) for c in code)}\U000e007f" for code in ("gbeng", "gbwls")
    )
    frame = towns(england, wales)
    assert fit(frame[["town"]], frame["sold"]).categories == {"town": (england, wales)}


def test_folding_any_character_twice_changes_nothing_more():
    characters = (chr(code) for code in range(min(sys.maxunicode, 0x1FFFF)))
    for character in (c for c in characters if unicodedata.category(c) not in ("Cn", "Co", "Lo")):
        once = folded(f"A{character}.")
        assert folded(once) == clean(once) == once
