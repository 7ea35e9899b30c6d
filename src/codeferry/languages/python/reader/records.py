"""The methods that a dataclass or a named tuple gets without their being written."""

import ast
from collections.abc import Collection


def generated_methods(node: ast.ClassDef, decorators: Collection[str]) -> tuple[list[ast.stmt], list[str]]:
    """The methods, and the names of the instance's fields."""
    is_tuple = any(ast.unparse(base).endswith("NamedTuple") for base in node.bases)
    if "dataclass" not in decorators and not is_tuple:
        return [], []
    fields = [
        (each.target.id, each)
        for each in node.body
        if isinstance(each, ast.AnnAssign) and isinstance(each.target, ast.Name)
        if "ClassVar" not in ast.unparse(each.annotation)
    ]
    names = [name for name, _ in fields]
    written = {each.name for each in node.body if isinstance(each, ast.FunctionDef)}
    parameters = "".join(
        f", {name}: {ast.unparse(each.annotation)}{_default(each.value)}" for name, each in fields
    )
    stores = [f"self.{name} = {name}" for name in names] + ["self.__post_init__()"] * (
        "__post_init__" in written
    )
    same = "".join(f" and self.{name} == other.{name}" for name in names)
    shown = ", ".join(f"{name}={{self.{name}!r}}" for name in names)
    methods = {
        "__init__": f"(self{parameters}): {'; '.join(stores) or 'pass'}",
        "__eq__": f"(self, other): return isinstance(other, {node.name}){same}",
        "__hash__": f"(self): return hash(({''.join(f'self.{name}, ' for name in names)}))",
        "__repr__": f"(self): return f'{node.name}({shown})'",
    }
    trees = [ast.parse(f"def {name}{rest}").body[0] for name, rest in methods.items() if name not in written]
    return [ast.increment_lineno(tree, node.lineno - 1) for tree in trees], names


def _default(value: ast.expr | None) -> str:
    """A default is evaluated at each call here, which is what a factory asks for."""
    match value:
        case ast.Call(ast.Name("field") | ast.Attribute(attr="field"), _, keywords):
            given = {keyword.arg: ast.unparse(keyword.value) for keyword in keywords}
            if "default_factory" in given:
                return f" = ({given['default_factory']})()"
            return f" = {given['default']}" if "default" in given else ""
    return f" = {ast.unparse(value)}" if value else ""
