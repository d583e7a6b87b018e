"""The site's numbers for exercises. A handed-out cell has them in its metadata, by title."""

METADATA_KEY = "exercises"


def number_of(title: str) -> str:
    """The number that the running cell has for an exercise, such as "3.2", or nothing."""
    from IPython.core.getipython import get_ipython

    # JupyterLab sends a cell's metadata with the request to run it.
    request = getattr(get_ipython(), "parent_header", {})
    return str(request.get("metadata", {}).get(METADATA_KEY, {}).get(title, ""))


def numbered(forms: dict[str, str], number: str) -> dict[str, str]:
    """An exercise's Markdown and HTML, by type, with the number in their headings."""
    heading = f"Exercise {number}".rstrip()
    return {kind: text.replace("Exercise: ", f"{heading}: ", 1) for kind, text in forms.items()}
