"""Tell a student's function, and all that it needs, from the lines with which they tried it out."""

import ast
import symtable
from collections.abc import Iterator
from dataclasses import dataclass

#: Stands for the names that ``from module import *`` binds.
EVERY_NAME = "*"


@dataclass(frozen=True)
class Passage:
    """A top-level statement, or several that share a line, with the comments above."""

    text: str
    statements: tuple[ast.stmt, ...]
    #: The global names to which it gives a value, and those that it uses. A function's own are in neither.
    binds: frozenset[str]
    reads: frozenset[str]

    @property
    def is_import(self) -> bool:
        return all(isinstance(one, ast.Import | ast.ImportFrom) for one in self.statements)

    @property
    def only_binds(self) -> bool:
        """Whether it leaves existing values as they are, as ``table[0] = 1`` or ``fill(table)`` may not."""
        return all(map(_only_binds, self.statements))

    def sets_attribute_of(self, name: str) -> bool:
        """As ``f.calls = 0`` does."""
        targets = (target for one in self.statements if isinstance(one, ast.Assign) for target in one.targets)
        return any(isinstance(one, ast.Attribute) and ast.unparse(one.value) == name for one in targets)


def _only_binds(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(value=ast.Name()):
            # The value can now be altered through its second name.
            return False
        case ast.Assign(targets):
            return all(isinstance(target, ast.Name) for target in targets)
    return isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Assert)


def _global_symbols(table: symtable.SymbolTable, top: bool = True) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if top or symbol.is_global())
    for inner in table.get_children():
        yield from _global_symbols(inner, top=False)


def _passage(lines: list[str], statements: list[ast.stmt]) -> Passage:
    text = "".join(lines)
    symbols = list(_global_symbols(symtable.symtable(text, "<passage>", "exec")))
    binds = {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}
    reads = {symbol.get_name() for symbol in symbols if symbol.is_referenced()}
    if any(isinstance(one, ast.ImportFrom) and one.names[0].name == EVERY_NAME for one in statements):
        binds.add(EVERY_NAME)
    return Passage(text, tuple(statements), frozenset(binds), frozenset(reads))


def passages(source: str) -> list[Passage]:
    """The code in pieces which, joined, are the code again, as far as its last statement."""
    by_last_line: list[tuple[int, list[ast.stmt]]] = []
    for statement in ast.parse(source).body:
        shares_a_line = by_last_line and by_last_line[-1][0] == statement.lineno
        before = by_last_line.pop()[1] if shares_a_line else []
        by_last_line.append((statement.end_lineno or statement.lineno, [*before, statement]))
    lines, start, found = source.splitlines(keepends=True), 0, []
    for end, statements in by_last_line:
        # Indented comments that end a function belong to it.
        while end < len(lines) and lines[end][0] in " \t" and lines[end].lstrip().startswith("#"):
            end += 1
        found.append(_passage(lines[start:end], statements))
        start = end
    return found


def needed(pieces: list[Passage], name: str) -> list[Passage]:
    """The passages that define the named function, or define or alter something that it uses."""
    variables = {bound for piece in pieces if not piece.is_import for bound in piece.binds}
    used, kept = {name, EVERY_NAME}, list[Passage]()

    def matters(piece: Passage) -> bool:
        is_trial = piece.reads & {name, "print"} and not piece.sets_attribute_of(name)
        may_alter = not piece.only_binds and piece.reads & used & variables
        return bool(piece.binds & used or (may_alter and not is_trial))

    while (found := [piece for piece in pieces if matters(piece)]) != kept:
        kept = found
        used.update(*(piece.reads | (piece.binds & variables) for piece in kept))
    return kept


def without_trials(source: str, name: str) -> str:
    """The code with its trial lines left blank, so that the others keep their numbers."""
    pieces = passages(source)
    kept = needed(pieces, name)
    return "".join(piece.text if piece in kept else "\n" * piece.text.count("\n") for piece in pieces)
