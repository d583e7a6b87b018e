from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursekit.publish.addresses import Addresses
from coursekit.publish.contents import Page
from coursekit.publish.notebooks import plain_notebooks
from coursekit.publish.plain_markdown import PageConverter


def converter(number=0, **options):
    addresses = Addresses(Page("one", Path("one.ipynb"), "", number), {}, {})
    return PageConverter({"peak": "Theorem 3"}, addresses, {}, **options)


def convert(markdown):
    return converter().convert(markdown)


def test_theorems_are_numbered_by_kind_across_cells():
    fourth = converter(4)
    fourth.convert(":::{prf:theorem}\nOne.\n:::\n\n:::{prf:lemma}\nAside.\n:::")
    second = fourth.convert(":::{prf:theorem} One $w$\n:label: peak\n\nTrue.\n:::")
    assert second == "> **Theorem 4.2 (One $w$)**\n>\n> True."


def test_no_quotation_mark_falls_inside_mathematics():
    text = convert(":::{note}\nIf $a\n< b$:\n\n$$\nx % a remark\n> 0\n$$\n:::")
    assert text == "> **Note**\n>\n> If $a < b$:\n>\n> $$ x > 0 $$"


def test_a_dropdown_folds_with_what_is_nested_in_it():
    myst = "::::{admonition} Why?\n:class: tip dropdown\n\n:::{prf:proof}\nClear.\n:::\n::::\nAfter."
    proof = "**Proof.**\n\nClear.\n\n∎"
    assert (
        convert(myst) == f"<details>\n<summary><b>Why?</b><wbr></summary>\n\n{proof}\n\n</details>\n\nAfter."
    )
    in_lab = converter(with_myst=True).convert(myst)
    assert in_lab == f":::{{admonition}} Why?\n:class: dropdown\n\n{proof}\n:::\n\nAfter."


def test_tabs_cards_and_margin_notes_keep_their_words_and_lose_their_layout():
    tabs = "::::{tab-set}\n:::{tab-item} R\nglm\n:::\n::::"
    grid = "::::{grid} 1 2\n:gutter: 2\n:::{grid-item-card}\nTop\n^^^\nRest\n:::\n::::"
    words = convert(f"{tabs}\n{grid}\n:::{{margin}}\nAside\n:::").split()
    assert [word for word in words if word != ">"] == ["**R**", "glm", "Top", "Rest", "Aside"]


def test_a_directive_stays_inside_its_list_item():
    lines = convert("1. Step\n\n   :::{note}\n   Mind.\n   :::\n2. Next").splitlines()
    assert [line for line in lines if line and not line.startswith("   ")] == ["1. Step", "2. Next"]


@pytest.mark.parametrize(
    ("myst", "plain"),
    [
        ("By {prf:ref}`peak`.", "By Theorem 3."),
        ("By {ref}`the proof <peak>`.", "By the proof."),
        ("By [](#peak).", "By Theorem 3."),
        ("{math}`a^2`", "$a^2$"),
        ("(section)=\n## Title", "## Title"),
        ("See [the $[0, 1]$ page](gone.md).", "See the $[0, 1]$ page."),
        ('See [this](gone.md "A title") and {doc}`that <gone>`.', "See this and that."),
        ('<a href="gone.md">this</a>', "<a >this</a>"),
        ("% Not for students.\nText.", "Text."),
        (":::{code-block} r\nx <- `a`\n:::", "```r\nx <- `a`\n```"),
    ],
)
def test_roles_and_links(myst, plain):
    assert convert(myst) == plain


@pytest.mark.parametrize(
    "text", ["`f[i](x)`", "$[a](b)$", "```python\nrules[0](x)\n:::{note}\n```", "![a](b.png)"]
)
def test_code_mathematics_and_pictures_are_left_alone(text):
    assert convert(text) == text


def test_links_lead_to_other_downloads_or_become_text(tmp_path):
    links = (
        "[two](two.ipynb#end), [symbols](symbols.md), [API](api.md), [web](https://example.org), {prf:ref}`t`"
    )
    plot = new_code_cell("plot()", execution_count=1, metadata={"tags": ["hide-input"]})
    nbformat.write(new_notebook(cells=[new_markdown_cell(links), plot]), tmp_path / "one.ipynb")
    theorem = new_markdown_cell("# Two\n\n:::{prf:theorem}\n:label: t\nTrue.\n:::")
    nbformat.write(new_notebook(cells=[theorem]), tmp_path / "two.ipynb")
    (tmp_path / "symbols.md").write_text("# Symbols", encoding="utf-8")
    (tmp_path / "api.md").write_text("```{eval-rst}\n.. automodule:: x\n```", encoding="utf-8")

    texts = plain_notebooks(
        [Page(file.stem, file, "") for file in tmp_path.iterdir()], "kit-1-py3-none-any.whl"
    )

    assert set(texts) == {"one.ipynb", "two.ipynb", "symbols.ipynb"}
    first, prose, code = nbformat.reads(texts["one.ipynb"], as_version=4).cells
    assert "%pip install ./kit-1-py3-none-any.whl" in first.source
    assert prose.source == (
        "[two](two.ipynb), [symbols](symbols.ipynb), API, [web](https://example.org), "
        "Theorem 1 of [Two](two.ipynb)"
    )
    assert code.metadata == {"jupyter": {"source_hidden": True}}
