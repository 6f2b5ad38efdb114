"""Plant one small bug in a lesson file, in any code that one of its rungs uses."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SWAPS: list[tuple[type[ast.AST], type[ast.AST]]] = [
    *((ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.In, ast.NotIn)),
    *((ast.Is, ast.IsNot), (ast.And, ast.Or), (ast.Add, ast.Sub), (ast.Mult, ast.Add)),
    *((ast.FloorDiv, ast.Mod), (ast.LShift, ast.RShift), (ast.BitAnd, ast.BitOr)),
]
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


@dataclass(frozen=True)
class Mutant:
    path: Path
    rung: str
    node: int  # its position in `ast.walk`
    variant: int

    def __str__(self) -> str:
        _, old, new = self._change()
        before, after = (ast.unparse(node).splitlines()[0] for node in (old, new))
        return (
            f"{self.path.stem}.{self.rung}, line {getattr(old, 'lineno', 0)}: {before} -> {after}"
        )

    def source(self) -> str:
        tree, old, new = self._change()

        class Planter(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> ast.AST:
                return new if node is old else self.generic_visit(node)

        return ast.unparse(Planter().visit(tree))

    def _change(self) -> tuple[ast.AST, ast.AST, ast.AST]:
        tree = ast.parse(self.path.read_text("utf-8"))
        old = list(ast.walk(tree))[self.node]
        return tree, old, list(variants(old))[self.variant]


def mutants(path: Path, rung: str) -> list[Mutant]:
    tree = ast.parse(path.read_text("utf-8"))
    used = set(used_by(rung, tree))
    return [
        Mutant(path, rung, position, variant)
        for position, node in enumerate(ast.walk(tree))
        if node in used
        for variant, _ in enumerate(variants(node))
    ]


def used_by(rung: str, tree: ast.Module) -> Iterator[ast.AST]:
    """The nodes of the rung, and of the functions and constants that it reaches."""
    unseen: dict[str, ast.AST] = {}
    for statement in tree.body:
        match statement:
            case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
                unseen[name] = statement
    waiting = [unseen.pop(rung)]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, ast.Name) and node.id in unseen:
            waiting.append(unseen.pop(node.id))
        hints = getattr(node, "annotation", None), getattr(node, "returns", None)
        waiting += [child for child in ast.iter_child_nodes(node) if child not in hints]


def variants(node: ast.AST) -> Iterator[ast.AST]:
    """What a slip might have put in this node's place."""
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + step) for step in (-1, 1))
        case ast.Name(id=name) if name in OPPOSITES:
            yield ast.Name(OPPOSITES[name])
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.BinOp(left=left, op=op):
            yield from (_with(node, op=other) for other in _swapped(op))
            yield left
        case ast.BoolOp(op=op, values=values):
            yield from (_with(node, op=other) for other in _swapped(op))
            yield from (_with(node, values=[v for v in values if v is not gone]) for gone in values)
        case ast.Compare(ops=ops):
            for at, sign in enumerate(ops):
                for other in _swapped(sign):
                    yield _with(node, ops=[*ops[:at], other, *ops[at + 1 :]])
        case ast.If():
            yield from (_with(node, test=ast.Constant(value)) for value in (False, True))
        case ast.Expr(ast.Call()) | ast.AugAssign() | ast.Assign([ast.Subscript(), *_]):
            yield ast.Pass()


def _swapped(op: ast.AST) -> list[ast.AST]:
    return [(b if isinstance(op, a) else a)() for a, b in SWAPS if isinstance(op, (a, b))]


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
