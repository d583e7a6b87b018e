"""An exercise as HTML, the same for the site and for JupyterLab, and as Markdown for anywhere else."""

import json
from html import escape
from inspect import cleandoc
from typing import Any, TypeAlias

from coursekit.display import SITE_MIME, building_site, widget_view
from coursekit.markup import to_html, to_notebook_html
from coursekit.notebook.numbers import number_of, numbered

# base.Exercise, which imports this module in order to show itself.
Exercise: TypeAlias = Any

_TYPED = 'name="answer" autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"'
_AT_REST = "Run the cells to answer and get feedback."
# jupyterlab-myst takes away the triangle that shows a fold.
_FOLD_STYLE = "display: list-item; cursor: pointer"


def _answer_field(exercise: Exercise) -> str:
    if exercise.choices:
        options = "".join(
            f'<label class="ck-option"><input type="radio" name="answer" value="{index}" autocomplete="off">'
            f"<span>{to_html(text, inline=True)}</span></label>"
            for index, text in enumerate(exercise.choices)
        )
        return f'<div class="ck-options" role="radiogroup" aria-label="Your answer">{options}</div>'
    note = to_html(exercise.note, inline=True)
    if code := exercise.opening_code:
        rows = max(code.count("\n") + 2, 6)
        return (
            f'<div class="ck-editor" style="--ck-rows:{rows}" translate="no"><textarea {_TYPED} wrap="off" '
            f'aria-label="Your code for {exercise.name}">{escape(code)}</textarea></div>'
            f'<p class="ck-note">{note} '
            '<span class="ck-keys">Ctrl+Enter checks. Esc, then Tab, leaves the editor.</span></p>'
        )
    return (
        f'<label class="ck-typed"><span>Your answer</span><input type="text" {_TYPED}></label>'
        f'<p class="ck-note">{note}</p>'
    )


def _buttons(exercise: Exercise) -> str:
    check = '<button class="ck-button ck-primary" data-action="check">Check</button>'
    if not exercise.opening_code:
        another = '<button type="button" class="ck-button" data-action="another">Another like this</button>'
        return check + another * bool(exercise.variants())
    return (
        f'{check}<button type="button" class="ck-button" data-action="run">Run</button>'
        '<button type="button" class="ck-button" data-action="stop" hidden>Stop</button>'
        '<button type="button" class="ck-button" data-action="reset">Start again</button>'
    )


def _name(mistake: Any) -> str:
    """One with no name goes by the start of its feedback, which also survives reordering."""
    return mistake.name or " ".join(mistake.feedback.replace("$", "").split())[:80]


def _fold(name: str, summary: str, body: str) -> str:
    return f'<details class="ck-{name}"><summary>{summary}</summary>{body}</details>'


def to_page(exercise: Exercise) -> str:
    """The whole exercise. Hints and the solution unfold without any script."""
    feedback = "".join(
        f'<div data-name="{escape(_name(one))}">{to_html(one.feedback)}</div>' for one in exercise.foreseen
    )
    hints = "".join(
        _fold("hint", f"Hint {number} of {len(exercise.hints)}", f"<div>{to_html(hint)}</div>")
        for number, hint in enumerate(exercise.hints, start=1)
    )
    worked = to_html(exercise.worked)
    solution = _fold("worked", "Show solution", f'<div class="ck-solution">{worked}</div>')
    title, key = escape(exercise.title), escape(json.dumps(exercise.key))
    return (
        f'<div class="ck ck-exercise" id="{exercise.id}-exercise" role="group" '
        f'aria-label="Exercise: {title}" data-exercise="{exercise.id}" data-kind="{exercise.kind}" '
        f'data-key="{key}"><div class="ck-exercise-head"><span class="ck-eyebrow">Exercise</span>'
        f'<strong class="ck-exercise-title">{title}</strong>'
        '<span class="ck-solved" hidden>Solved</span></div>'
        f'<div class="ck-prompt">{to_html(exercise.prompt)}</div>'
        f'<form class="ck-answer">{_answer_field(exercise)}'
        f'<div class="ck-actions">{_buttons(exercise)}</div></form>'
        '<div class="ck-result"><div class="ck-verdict" role="status"></div>'
        '<div class="ck-drawing"></div><div class="ck-evidence"></div></div>'
        '<p class="ck-unsaved" role="status"></p>'
        f'<div class="ck-feedback" hidden>{feedback}</div>'
        f'<div class="ck-help">{hints}{solution}</div></div>'
    )


def _question(exercise: Exercise) -> str:
    parts = [cleandoc(exercise.prompt)]
    if exercise.choices:
        texts = [" ".join(text.split()) for text in exercise.choices]
        parts.append("\n".join(f"{number}. {text}" for number, text in enumerate(texts, start=1)))
    if exercise.opening_code:
        parts.append(f"```python\n{exercise.opening_code}```")
    return "\n\n".join(parts)


def _help(exercise: Exercise) -> dict[str, str]:
    hints = {f"Hint {number}": cleandoc(hint) for number, hint in enumerate(exercise.hints, start=1)}
    return hints | {"Solution": exercise.worked}


def to_markdown(exercise: Exercise) -> str:
    """The question, with its hints and solution folded, for a viewer that cannot run widgets."""
    folds = [
        f"<details><summary>{summary}</summary>\n\n{text}\n\n</details>"
        for summary, text in _help(exercise).items()
    ]
    return "\n\n".join([f"**Exercise: {exercise.title}**", _question(exercise), *folds, f"*{_AT_REST}*"])


def to_resting_html(exercise: Exercise) -> str:
    """The same as HTML, which JupyterLab prefers: jupyterlab-myst typesets nothing in a fold of Markdown."""
    heading = f"<p><strong>Exercise: {escape(exercise.title)}</strong></p>\n"
    folds = "".join(
        f'<details><summary style="{_FOLD_STYLE}">{summary}</summary>\n{to_notebook_html(text)}</details>\n'
        for summary, text in _help(exercise).items()
    )
    return f"{heading}{to_notebook_html(_question(exercise))}{folds}<p><em>{_AT_REST}</em></p>"


def display_bundle(exercise: Exercise) -> dict[str, Any]:
    """What a cell shows when an exercise is its last line."""
    page, variants = to_page(exercise), [to_page(variant) for variant in exercise.variants()]
    if building_site():
        exercise.rehearse()
        return {SITE_MIME: {"kind": "exercise", "html": page, "variants": variants, **exercise.facts}}
    from coursekit.exercises.widget import ExerciseWidget

    number = number_of(exercise.title)
    page = page.replace('"ck-eyebrow">Exercise', f'"ck-eyebrow">Exercise {escape(number)}'.rstrip(), 1)
    templates = "".join(f"<template>{variant}</template>" for variant in variants)
    at_rest = {"text/markdown": to_markdown(exercise), "text/html": to_resting_html(exercise)}
    widget = ExerciseWidget(page + templates, runs_code=exercise.kind == "code")
    return {"text/plain": repr(exercise)} | numbered(at_rest, number) | widget_view(widget)
