"""Fits a model's or a person's code into a slot."""

import ast
import re
import sys
import warnings
from collections.abc import Callable, Iterator

from codeferry.languages.planning.hierarchy import fields, initialisers, methods
from codeferry.languages.planning.words import spelling_key
from codeferry.languages.python.writer import excerpts
from codeferry.languages.python.writer.analysis import bound_by, shape
from codeferry.languages.python.writer.excerpts import Excerpt
from codeferry.languages.python.writer.imports import Directory, Import, imports_in
from codeferry.languages.python.writer.mending import Mending, forgotten_import
from codeferry.languages.python.writer.plan import Plan
from codeferry.languages.python.writer.signatures import Signatures
from codeferry.languages.python.writer.vocabulary import BUILTINS
from codeferry.languages.python_syntax import module_tree
from codeferry.pivot.declarations import Field, Function, FunctionKind
from codeferry.records.candidates import Candidate, Refusal
from codeferry.records.verdicts import Category

_KINDS_OF_METHOD = ("@staticmethod", "@classmethod", "@abstractmethod", "@keeps_members")
_IMPLICIT = frozenset({"__name__", "__file__", "__class__"})


class _MisfitError(Exception):
    pass


class Adoption:
    def __init__(
        self,
        plan: Plan,
        signatures: Signatures,
        directory: Directory,
        function: Function,
        draft: Callable[[str], Candidate | Refusal],
        *,
        mend: bool,
    ) -> None:
        self._plan, self._signatures, self._directory = plan, signatures, directory
        self._function, self._draft, self._mend = function, draft, mend
        self._module, self._name = plan.layout.module_of(function.id), plan.definition_name(function)
        self._field = signatures.field_of(function)

    def of(self, code: str) -> Candidate | Refusal:
        try:
            return self._adopted(code)
        except SyntaxError as error:
            where = f" in `{error.text.strip()}`" if error.text and error.text.strip() else ""
            reason = f"{type(error).__name__}: {error.msg}{where}"
        except (_MisfitError, ValueError, RecursionError, MemoryError) as error:
            reason = str(error) or "the code is nested too deeply"
        return Refusal(Category.COMPILE_ERROR, reason, best=Candidate(code))

    def _adopted(self, code: str) -> Candidate:
        excerpt = excerpts.parse(code)
        if self._field is None and not any(
            isinstance(each, ast.FunctionDef) for each in self._unwrapped(excerpt)
        ):
            if not excerpt.statements or not (self._mend or self._function.kind is FunctionKind.INITIALISER):
                raise _MisfitError(f"the code does not define {self._name}")
            excerpt = excerpts.parse(excerpts.as_body(self._signatures.header(self._function), code))
        statements = list(self._unwrapped(excerpt))
        main, text = (
            self._initial_value(excerpt, statements, self._field)
            if self._field
            else self._main(excerpt, statements)
        )
        helpers = [excerpt.text(each) for each in statements if each is not main and self._is_helper(each)]
        helpers = _used_by(text, helpers)
        given = [each for statement in statements for each in imports_in(statement) if self._keeps(each)]
        defined = {name for helper in helpers for name in shape(helper).defined} | {
            each.bound for each in given
        }
        if self._mend:
            mending = Mending(self._plan, self._directory, self._function, defined)
            text, *helpers = map(mending.mended, (text, *helpers))
        for part in (text, *helpers):
            _compile(part)
        return Candidate(text, self._imports([text, *helpers], given, defined), tuple(helpers))

    def _unwrapped(self, excerpt: Excerpt) -> Iterator[ast.stmt]:
        """The statements, with a class around the function taken away."""
        owner = self._plan.owner(self._function)
        names = {spelling_key(self._name), spelling_key(self._function.name)} - {"init"}
        for statement in excerpt.statements:
            wraps = isinstance(statement, ast.ClassDef) and (
                spelling_key(statement.name) in (spelling_key(owner.name), "solution", "main")
                or statement.name == self._plan.symbols.functions[self._function.id].name.split(".")[0]
                or any(
                    isinstance(each, ast.FunctionDef) and spelling_key(each.name) in names
                    for each in statement.body
                )
            )
            yield from statement.body if wraps and isinstance(statement, ast.ClassDef) else [statement]

    def _main(self, excerpt: Excerpt, statements: list[ast.stmt]) -> tuple[ast.stmt, str]:
        functions = [each for each in statements if isinstance(each, ast.FunctionDef)]
        named = [each for each in functions if each.name == self._name]
        if not named and self._mend:
            alike = [
                each
                for each in functions
                if spelling_key(each.name) in (spelling_key(self._name), spelling_key(self._function.name))
            ]
            used = {name for each in functions for name in shape(ast.unparse(each)).evaluated - {each.name}}
            named = (
                alike
                or [each for each in functions if each.name not in used and self._is_helper(each)]
                or functions
            )
        if not named:
            raise _MisfitError(f"the code does not define {self._name}")
        arity = len(self._function.parameters)
        main = min(
            named,
            key=lambda each: abs(len([p for p in each.args.args if p.arg not in ("self", "cls")]) - arity),
        )
        return main, self._without_skeleton(self._with_our_header(excerpt.text(main)))

    def _with_our_header(self, text: str) -> str:
        """The slot's decorators, and where mending is allowed its name and receiver as well."""
        (theirs,), lines = module_tree(text).body, text.split("\n")
        assert isinstance(theirs, ast.FunctionDef)
        *decorators, ours = self._signatures.header(self._function)
        decorators += [line for line in lines[: theirs.lineno - 1] if not line.startswith(_KINDS_OF_METHOD)]
        rest = "\n".join(lines[theirs.lineno - 1 :])
        if self._mend:
            rest = self._renamed(rest, theirs)
            (wanted,) = module_tree(f"{ours} ...").body
            assert isinstance(wanted, ast.FunctionDef)
            opening = shape(rest).opening
            if (
                opening
                and _parameters(wanted) == _parameters(theirs)
                and len(theirs.args.defaults) <= len(wanted.args.defaults)
            ):
                start = theirs.body[0].lineno - theirs.lineno if opening.documented else opening.first
                rest = "\n".join([ours, *rest.split("\n")[start:]])
        return "\n".join([*decorators, rest])

    def _renamed(self, text: str, theirs: ast.FunctionDef) -> str:
        receiver = self._signatures.receiver(self._function)
        first = next((each.arg for each in theirs.args.args), None)
        start = f"{receiver}, " if receiver and (_parameters(theirs) or first) else receiver or ""
        dropped = rf"{first}\b\s*,?\s*" if first in ("self", "cls") else ""
        start = receiver or "" if dropped and not _parameters(theirs) else start
        text = re.sub(rf"def\s+{theirs.name}\s*\(\s*{dropped}", f"def {self._name}({start}", text, count=1)
        recursion = (
            node
            for node in ast.walk(module_tree(text))
            if isinstance(node, ast.Name) and node.id == theirs.name != self._name and node.id not in BUILTINS
        )
        return excerpts.replaced(text, [(node, self._name) for node in recursion])

    def _without_skeleton(self, text: str) -> str:
        """Code that comes back from an output has in it what the skeleton will add again."""
        (function,), lines = module_tree(text).body, text.split("\n")
        assert isinstance(function, ast.FunctionDef)
        added: set[str] = set()
        if self._function.kind is FunctionKind.CONSTRUCTOR:
            for each in initialisers(self._plan.owner(self._function), static=False):
                draft = self._draft(each.id)
                added.add(f"self.{self._plan.names[each.id]}()")
                added.update([ast.unparse(module_tree(draft.code))] if isinstance(draft, Candidate) else [])
        for statement in reversed(function.body):
            written = ast.unparse(statement)
            is_ours = isinstance(statement, ast.ImportFrom) and self._plan.layout.has(statement.module or "")
            if (
                is_ours or written in added or written.startswith("initialise_class(")
            ) and self._stands_first(statement, function):
                filler = [lines[statement.lineno - 1][: statement.col_offset] + "pass"]
                lines[statement.lineno - 1 : statement.end_lineno] = (
                    filler if statement is function.body[-1] else []
                )
        return "\n".join(lines)

    def _stands_first(self, statement: ast.stmt, function: ast.FunctionDef) -> bool:
        """Whether nothing before it could have changed what it sets."""
        before = function.body[: function.body.index(statement)]
        targets = {ast.unparse(each) for each in getattr(statement, "targets", ())}
        return not any(
            ast.unparse(node) in targets
            for each in before
            for node in ast.walk(each)
            if isinstance(node, ast.Attribute)
        )

    def _initial_value(
        self, excerpt: Excerpt, statements: list[ast.stmt], field: Field
    ) -> tuple[ast.stmt | None, str]:
        left, names = (
            self._signatures.left_side(self._function, field),
            {spelling_key(field.name), spelling_key(self._plan.names[field.id])},
        )
        functions = [each for each in statements if isinstance(each, ast.FunctionDef)]
        in_place = field.static and self._plan.placement.is_in_place(field)
        if not in_place and (whole := next((each for each in functions if each.name == self._name), None)):
            return whole, self._with_our_header(excerpt.text(whole))
        for statement in (
            *statements,
            *(inner for each in functions if each.name == "__init__" for inner in each.body),
        ):
            match statement:
                case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                    if spelling_key(ast.unparse(target).rpartition(".")[2]) in names:
                        return statement, f"{left} = {ast.unparse(value)}"
        match [each for each in statements if not isinstance(each, ast.Import | ast.ImportFrom)]:
            case [
                ast.Expr(value)
                | ast.Assign(_, value)
                | ast.FunctionDef(body=[ast.Return(ast.expr() as value)]) as only
            ]:
                return only, f"{left} = {ast.unparse(value)}"
            case [ast.FunctionDef(name, ast.arguments(args=[]))]:
                return None, f"{left} = {name}()"
        raise _MisfitError(f"the code does not assign {self._signatures.place(field)}")

    def _is_helper(self, statement: ast.stmt) -> bool:
        """Whether it defines something new. A second copy of what the skeleton has is dropped."""
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign):
            return False
        lineage = self._plan.hierarchy.lineage(self._function.owner or "")
        members = [each for owner in lineage for each in (*fields(owner), *methods(owner))]
        ours = {spelling_key(name) for each in members for name in (each.name, self._plan.names[each.id])} | {
            "init"
        }
        names = list(bound_by(statement))
        taken = (
            spelling_key(name) in ours
            or name in self._directory.own[self._module]
            or self._directory.is_ours(name)
            for name in names
        )
        return bool(names) and not any(taken)

    def _keeps(self, given: Import) -> bool:
        is_ours = (
            self._directory.is_ours(given.bound)
            and given.module.partition(".")[0] not in sys.stdlib_module_names
        )
        return not (
            is_ours or given.module == "__future__" or given.bound in self._directory.own[self._module]
        )

    def _imports(self, parts: list[str], given: list[Import], defined: set[str]) -> tuple[str, ...]:
        free = {name for part in parts for name in shape(part).free}
        imports = {each for each in given if each.bound in free or each.name == "*"}
        missing = (
            free
            - defined
            - BUILTINS
            - _IMPLICIT
            - self._directory.own[self._module]
            - self._directory.type_variables
        )
        evaluated = {name for part in parts for name in shape(part).evaluated}
        for name in sorted(missing):
            found = self._directory.lookup(name) or forgotten_import(name)
            if found and (self._mend or self._directory.is_ours(name) or name not in evaluated):
                imports.add(found)
            elif name in evaluated and not self._may_be_in_scope(name, given):
                raise _MisfitError(f"NameError: name '{name}' is not defined")
        return tuple(sorted(map(str, imports)))

    def _may_be_in_scope(self, name: str, given: list[Import]) -> bool:
        """A star import, an initialiser's object and a class's body bring names of their own."""
        owner = self._plan.owner(self._function)
        in_class_body = {
            self._plan.names[each.id] for each in fields(owner) if self._plan.placement.is_in_place(each)
        }
        has_self = name == "self" and self._field is not None and not self._field.static
        is_default = name in in_class_body and (
            self._field is not None or self._function.id in self._plan.conventions.defaults
        )
        return has_self or is_default or any(each.name == "*" for each in given)


def _parameters(function: ast.FunctionDef) -> list[str]:
    names = [each.arg for each in function.args.args if each.arg not in ("self", "cls")]
    return [*names, f"*{function.args.vararg.arg}"] if function.args.vararg else names


def _used_by(code: str, helpers: list[str]) -> list[str]:
    """The helpers that the code reaches. The rest were examples or tests."""
    reached, text = set(), code
    while new := [
        each
        for each in helpers
        if each not in reached and any(re.search(rf"\b{name}\b", text) for name in shape(each).defined)
    ]:
        reached.update(new)
        text = "\n".join(new)
    return [each for each in helpers if each in reached]


def _compile(code: str) -> None:
    with warnings.catch_warnings(action="ignore"):
        compile(code, "<candidate>", "exec", dont_inherit=True)
