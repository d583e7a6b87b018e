"""A lecturer's course: a text lesson in a folder of its own, pictures, a cut lesson and a private file."""

import shutil

import nbformat
from matplotlib.image import imsave
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from support.exercise_view import first_of
from support.lab import cell_showing
from support.site import ROOT

NUMBER, FORMULA = first_of("number"), first_of("formula")
PICTURES = ["Markdown", "Directive", "Figure", "Element", "Drawing", "Reference"]
TOC = """
format: jb-book
root: book/welcome
parts:
  - caption: Lessons
    numbered: 2
    chapters:
      - file: book/first
      - file: book/more/text
  - caption: Reference
    chapters:
      - file: book/your-table
      - file: book/progress
      - file: book/more/welcome
"""
FIRST = """# First

On to [the text lesson](more/text.md), not [the cut one](cut.ipynb). Try [your table](your-table.md).

:::{prf:theorem}
If $a > 0$, then

$$
a^2
> 0.
$$
:::

:::{admonition} Why?
:class: dropdown

Because $b^2 = b b$.
:::
"""
TEXT = f"""---
file_format: mystnb
kernelspec: {{name: python3}}
---
# In text

Back to [the first](../first.ipynb) or [its other welcome](welcome.md), with [a handout](art/handout.txt).

![Markdown](<art/a plot.png> "A title") ![Drawing](../logo.svg) ![Reference][plot]

[plot]: art/a%20plot.png

:::{{image}} /book/more/art/plot.jpg
:alt: Directive
:::

:::{{figure}} art/plot.jpg
:alt: Figure
:width: 30px

Its caption.
:::

<img alt="Element" src="art/plot.jpg">

```{{include}} art/aside.txt
```

```{{code-cell}}
print("The product is", 6 * 7)
{cell_showing(NUMBER)}
```

```{{code-cell}}
:tags: [remove-input]
{cell_showing(FORMULA)}
```
"""


def write_course(root):
    """Write it under ``root``, and return that."""
    (root / "book/more/art").mkdir(parents=True)
    for name in ("_config.yml", "book/logo.svg", "book/progress.md"):
        shutil.copy(ROOT / name, root / name)
    form = next(line for line in (ROOT / "book/your-table.md").read_text().split("\n") if "data-form" in line)
    files = {
        "_toc.yml": TOC,
        "book/welcome.md": "# Welcome\n\n:::{way-in}\n:::\n\n:::{lesson-table}\n:::\n",
        "book/your-table.md": f"# Your table\n\n{form}\n",
        "book/exam-solutions.md": "# Private",
        "book/more/welcome.md": "# Welcome again",
        "book/more/text.md": TEXT,
        "book/more/art/aside.txt": "An included remark.",
        "book/more/art/handout.txt": "A handout.",
    }
    for name, text in files.items():
        (root / name).write_text(text, encoding="utf-8")
    for name in ("a plot.png", "plot.jpg"):
        imsave(root / "book/more/art" / name, [range(20)] * 20)
    cells = [new_markdown_cell(FIRST), new_code_cell("x = 1", execution_count=1)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    for name in ("first", "cut"):
        nbformat.write(new_notebook(cells=cells, metadata=kernel), root / f"book/{name}.ipynb")
    return root
