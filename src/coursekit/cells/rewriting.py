"""Rewrite a cell's arithmetic as calls to ``integers.py``. Line numbers stay as they were."""

import ast
import re
from copy import deepcopy

#: The name under which the rewritten code finds its ``Integers``.
INTEGERS = "__integers__"

# The operators whose results can outgrow their operands, as the module ``operator`` names them.
_GROWING = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.MatMult: "matmul",
    ast.Pow: "pow",
    ast.LShift: "lshift",
}
_GROWING_FUNCTIONS = re.compile(
    r"(nan)?(cum|cumulative_)?(sum|prod)|add|subtract|multiply|square|pow|power|left_shift|lcm|diff|ptp"
    r"|(v|vec|tensor)?dot|matmul|matrix_power|inner|outer|cross|kron|trace|einsum|convolve|correlate"
    r"|polyval|vander|reduce|accumulate"
)


def _member(name: str) -> ast.expr:
    return ast.Attribute(ast.Name(INTEGERS, ast.Load()), name, ast.Load())


def _operation(sign: ast.operator) -> ast.expr:
    return ast.Attribute(_member("operator"), _GROWING[type(sign)], ast.Load())


def _ask(method: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(_member(method), list(arguments), [])


def _read_again(target: ast.expr) -> ast.expr | None:
    """The value of an assignment's target, unless working it out twice might do something twice."""
    if any(isinstance(node, ast.Call | ast.NamedExpr) for node in ast.walk(target)):
        return None
    copy = deepcopy(target)
    vars(copy)["ctx"] = ast.Load()
    return copy


def _names_int(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "int"


class _Widen(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        constants = [side.value for side in (node.left, node.right) if isinstance(side, ast.Constant)]
        if type(node.op) not in _GROWING or any(type(constant) is not int for constant in constants):
            return node
        return ast.copy_location(_ask("operate", _operation(node.op), node.left, node.right), node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name = getattr(node.func, "attr", getattr(node.func, "id", ""))
        casts = [one for one in node.keywords if one.arg == "dtype" and _names_int(one.value)]
        if name == "astype" and node.args and _names_int(node.args[0]):
            node.args[0] = _member("wide")
        elif casts and name != "asarray":  # which must be able to give back the very array it was given
            casts[0].value = _member("wide")
        elif _GROWING_FUNCTIONS.fullmatch(name):
            call = ast.Call(_member("call"), [node.func, *node.args], node.keywords)
            return ast.copy_location(call, node)
        else:
            return node
        return ast.copy_location(_ask("narrowed", node), node)

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        self.generic_visit(node)
        for target in node.targets:
            if isinstance(target, ast.Subscript) and (container := _read_again(target.value)):
                node.value = _ask("storing", container, node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        old = _read_again(node.target)
        self.generic_visit(node)
        if old and type(node.op) in _GROWING:
            container = old.value if isinstance(old, ast.Subscript) else old
            node.value = _ask("updating", container, old, _operation(node.op), node.value)
        return node


def with_wide_integers(cell: ast.Module) -> ast.Module:
    return ast.fix_missing_locations(_Widen().visit(cell))
