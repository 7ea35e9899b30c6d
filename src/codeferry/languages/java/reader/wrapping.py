"""One file, or bare functions, as a project. Every line keeps its number."""

import re

from tree_sitter import Node

from codeferry.languages.folders import clean
from codeferry.languages.java.reader.syntax import TYPE_DECLARATIONS, of_type, package_of, parse, parts, text
from codeferry.languages.reading.naming import unused
from codeferry.records.code import Project

_USUAL_PACKAGES = ("io", "math", "util", "util.function", "util.regex", "util.stream")
USUAL_IMPORTS = "import static java.lang.Math.*; " + "".join(
    f"import java.{name}.*; " for name in _USUAL_PACKAGES
)
_MEMBERS = ("method_declaration", "local_variable_declaration", "class_declaration")
_MAIN = re.compile(r"\bvoid\s+main\s*\(")
_DEFAULT_NAME = "Main"


def wrap_text(code: str) -> Project:
    code = clean(code)
    root = parse(code.encode())
    classes = [each for each in of_type(root, *TYPE_DECLARATIONS) if each.child_by_field_name("name")]
    if classes and not of_type(root, "method_declaration"):
        name = _name(max(classes, key=lambda each: (_has(each, "public"), bool(_MAIN.search(text(each))))))
        return Project(name, {"/".join((*package_of(root), f"{name}.java")): code})
    name = unused(_DEFAULT_NAME, map(_name, classes))
    return Project(name, {f"{name}.java": USUAL_IMPORTS + _in_class(code.encode(), root, name)})


def _in_class(code: bytes, root: Node, name: str) -> str:
    """Bare members have no instance to belong to, so all of them become static."""
    opening = max(
        (each.end_byte for each in of_type(root, "package_declaration", "import_declaration")), default=0
    )
    edits = [(opening, opening, f"public class {name} {{ ".encode())]
    for node in parts(root):
        if node.type == "package_declaration":
            edits.append((node.start_byte, node.end_byte, b"\n" * text(node).count("\n")))
        elif node.type in _MEMBERS and not _has(node, "static"):
            edits.append((node.start_byte, node.start_byte, b"static "))
    for start, end, new in sorted(edits, key=lambda edit: edit[0])[::-1]:
        code = code[:start] + new + code[end:]
    return f"{code.decode()}\n}}\n"


def _has(declaration: Node, modifier: str) -> bool:
    return any(of_type(modifiers, modifier) for modifiers in of_type(declaration, "modifiers"))


def _name(declaration: Node) -> str:
    return text(declaration.children_by_field_name("name")[0])
