"""Mechanical variants of a model answer, each with one small change."""

import ast
from copy import deepcopy

from coursekit.exercises.outcome import Tolerance, call
from coursekit.exercises.solved import load

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
COMPARISONS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq],
}
KINDRED = [
    {"sum", "mean", "max", "min"},
    {"argmax", "argmin"},
    {"maximum", "minimum"},
    {"any", "all"},
    {"std", "var"},
    {"zeros", "ones"},
    {"exp", "log"},
]
MOST_PASSES = 50_000


def _changed(node, **fields):
    copy = deepcopy(node)
    vars(copy).update(fields)
    return copy


def _replacements(node):
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (_changed(node, op=other()) for other in OPERATORS.get(type(node.op), []))
    match node:
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.BoolOp(_, terms):
            yield from terms
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Compare(_, [operator], _):
            yield from (_changed(node, ops=[other()]) for other in COMPARISONS.get(type(operator), []))
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1 if value % 1 == 0 else value / 2))
        case ast.Attribute(owner, "T"):
            yield owner
        case ast.Attribute(_, name):
            yield from (
                _changed(node, attr=other) for kin in KINDRED if name in kin for other in kin - {name}
            )
        case ast.Call(function, [only], []):
            yield only
            yield ast.UnaryOp(ast.USub(), node)
            if isinstance(function, ast.Name) and function.id in ("max", "min"):
                yield _changed(node, func=ast.Name({"max": "min", "min": "max"}[function.id], ast.Load()))
        case ast.Subscript(ctx=ast.Load()) | ast.Name(id="X" | "x" | "w" | "z" | "a", ctx=ast.Load()):
            yield ast.Call(ast.Name("abs", ast.Load()), [node], [])
        case ast.AugAssign() | ast.Assign(targets=[ast.Subscript()]) | ast.If():
            yield ast.Pass()


class _Swap(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        if node is self.old:
            return deepcopy(self.new)
        node = self.generic_visit(node)
        if isinstance(node, ast.While):  # a mutant's loop may never end
            guard = ast.parse("next(_passes)", mode="eval").body
            node.test = ast.BoolOp(ast.And(), [guard, node.test])
        return node


def mutants(source):
    """Each variant of the last function in the code, under the line that differs."""
    found, count = {}, len(list(ast.walk(ast.parse(source).body[-1])))
    lines = ast.unparse(_Swap(None, None).visit(ast.parse(source))).splitlines()
    for index in range(count):
        for new in _replacements(list(ast.walk(ast.parse(source).body[-1]))[index]):
            tree = ast.parse(source)
            text = ast.unparse(_Swap(list(ast.walk(tree.body[-1]))[index], new).visit(tree))
            pairs = zip(text.splitlines(), lines, strict=False)
            change = next(((a, b) for a, b in pairs if a != b), None)
            if change and "len(abs(" not in change[0]:
                name = f"without {change[1].strip()}" if isinstance(new, ast.Pass) else change[0].strip()
                found[name] = f"_passes = iter(range(1, {MOST_PASSES}))\n{text}"
    return found


def survivors(exercise):
    """The changed lines of the variants that the exercise accepts."""
    reference = exercise._reference()
    return {
        line
        for line, source in mutants(exercise.source_of(exercise.answer)).items()
        if _passes(exercise, source, reference)
    }


def _passes(exercise, source, reference):
    """Most variants fail an early case, which saves asking the checker to explain them."""
    function = load(exercise, source, {})
    tolerance = Tolerance(exercise.relative_tolerance, exercise.absolute_tolerance)
    quick = all(call(function, case).matches(right, tolerance) for case, right in reference)
    return quick and exercise.judge(source).state == "correct"
