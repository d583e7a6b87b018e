"""When two pieces of text are the same category. Reading, fitting and predicting all ask here."""

import re
import unicodedata

# Joiners, marks of direction and selectors of emoji style. Tags stay: they tell 🏴's many flags apart.
INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff\ufff9-\ufffb]"
)
FULL_STOP = re.compile(r"(?<=[^. ]) ?\.$")


def clean(text: str) -> str:
    """Return what a text shows: no invisible characters, and single spaces only between words."""
    return " ".join((text if text.isascii() else INVISIBLE.sub("", text)).split())


def folded(text: str) -> str:
    """Return one spelling for ``Yes``, ``YES`` and ``yes.``, however their accents are stored.

    Folding twice changes nothing more, so a category that was folded when it was read can be found again.
    """
    lower = unicodedata.normalize("NFKC", clean(text)).lower()
    return FULL_STOP.sub("", clean(unicodedata.normalize("NFKC", lower)))
