"""What Review is told of the place where an exercise is taught."""

from docutils import nodes
from docutils.utils import new_document
from support.sample_exercises import score

from coursekit.exercises.view import to_page
from coursekit.site.outline import _exercises


def test_an_exercise_is_under_the_last_heading_whose_mathematics_is_typeset():
    heading = nodes.title("", "If a < b, ", nodes.math(text=r"\sigma"))
    theorem = nodes.section("", nodes.paragraph(text="A theorem's body"), ids=["proof-content"])
    document = new_document("lesson")
    document += nodes.section("", heading, theorem, nodes.raw(text=to_page(score)), ids=["slope"])
    [exercise] = _exercises(document, "lesson")
    assert exercise["anchor"] == "slope"
    assert exercise["heading"].startswith("If a &lt; b, ") and "<mi>σ</mi>" in exercise["heading"]
