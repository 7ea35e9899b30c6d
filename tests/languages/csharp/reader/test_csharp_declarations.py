import re

import pytest

from codeferry.config.settings import Settings
from codeferry.languages.csharp.library import CSharpLibrary, prelude_files
from codeferry.languages.csharp.reader.layout import find_project
from codeferry.pivot.declarations import Doc, Role, TypeKind
from codeferry.pivot.expressions import Unsupported
from codeferry.pivot.operations import declared_operations
from codeferry.pivot.testing import Check
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import I32, Array, Builtin
from codeferry.records.code import Project, Symbol
from codeferry.records.errors import CannotRunError


def unsupported(program):
    bodies = (function.body or () for function in program.functions.values())
    return [node for body in bodies for node in walk(body) if isinstance(node, Unsupported)]


def test_members_have_ids_and_symbols(read):
    program = read("""namespace N { class A<T> {
        public int Plain { get; set; } = 1;
        public int Twice => Plain * 2;
        void F(ref int n, T[] many) {}
        public static bool operator !(A<T> a) => true;
    } }""")
    assert list(program.units) == [
        "N.A.Plain.<init>",
        "N.A.get_Twice()",
        "N.A.F(int,T[])",
        "N.A.op_LogicalNot(A)",
    ]
    assert program.symbols.fields["N.A.Plain"] == Symbol("N.A`1", "Plain")
    assert program.functions["N.A.F(int,T[])"].parameters[0].type == Array(I32)


def test_an_enum_that_is_used_as_a_number_is_one(read):
    program = read("enum Plain { A, B } enum Counted { A, B } class C { Counted Next(Counted c) => c + 1; }")
    assert program.types["Plain"].kind is TypeKind.ENUM
    assert program.functions["C.Next(Counted)"].result == I32


def test_only_a_struct_that_changes_is_copied(read):
    program = read(
        "struct Fixed { int n; Fixed(int n) { this.n = n; } } struct Moving { int n; void F() { n++; } }"
    )
    assert [each.owner for each in program.functions.values() if each.name == "Copy"] == ["Moving"]


def test_documentation_becomes_prose(read):
    program = read("""class A {
        /// <summary>Adds <paramref name="n"/> to <see cref="A"/>.</summary>
        /// <param name="n">how &lt;many&gt;</param>
        /// <exception cref="System.InvalidOperationException">if closed</exception>
        void F(int n) {}
    }""")
    errors = ((Builtin("error.state"), "if closed"),)
    assert program.functions["A.F(int)"].doc == Doc("Adds `n` to `A`.", (("n", "how <many>"),), "", errors)


def test_bare_functions_keep_their_lines_and_get_the_usual_usings(read):
    program = read("// é😀\r\nint F() {\r\n  return new List<int>().Count;\r\n}")
    function = program.functions["Program.F()"]
    assert program.bare and not program.diagnostics
    assert (function.static, function.span.line, function.span.end_line) == (True, 2, 4)


def test_top_level_statements_are_the_entry_point(read):
    program = read("int n = 1;\nConsole.WriteLine(Twice());\nint Twice() => n * 2;")
    assert [each.protocol for each in program.units.values()] == ["main"]
    assert not unsupported(program)


@pytest.mark.parametrize(
    "fault", ["return Missing(1);", "return 1 +;", "Nothing n = new(); return n[0].X++;"]
)
def test_a_fault_costs_only_its_function(read, fault):
    program = read(f"class A {{ int Good() => 1; int Bad() {{ {fault} }} }}")
    assert program.functions["A.Bad()"].error
    assert program.functions["A.Good()"].error is None


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("T F<T>() where T : new() => new T();", "TypeParameterObjectCreation"),
        ("void F(Uri u) { _ = u.Host; }", "no mapping for System.Uri.Host"),
    ],
)
def test_what_cannot_be_read_is_named(read, code, reason):
    assert any(reason in node.reason for node in unsupported(read(code)))


def test_every_row_names_operations_and_prelude_functions_that_exist():
    prelude = "\n".join(prelude_files().values())
    rows = (
        row for entry in CSharpLibrary(Settings()).table.classes.values() for row in entry.members.values()
    )
    named = {name for row in rows for name in re.findall(r"\b[a-zA-Z]\w*\.\w+", re.sub(r'"[^"]*"', "", row))}
    operations = {name for name in named if name[0].islower()} - {"stream.then_by"}
    assert operations <= declared_operations().keys()
    assert [
        name
        for name in named
        if name[0].isupper() and not re.search(rf" {name.partition('.')[2]}([(<]| =>)", prelude)
    ] == []


def test_tests_become_suites_with_rows_and_checks(reader):
    tests = """using System; using Xunit; using FluentAssertions;
        public class ATests : IDisposable {
            [Theory, InlineData(1), InlineData(2, false)]
            public void Rows(long n, bool flag = true) { Assert.True(flag); n.Should().Be(1).And.NotBe(2); }
            [Fact(Skip = "later")] public void Raises() { Assert.Throws<Exception>(() => int.Parse("")); }
            public void Dispose() {}
        }"""
    program = reader.read(Project("p", {"A.cs": "class A {}"}, {"ATests.cs": tests}))
    [suite] = program.suites
    rows, raises = suite.tests
    assert [[each.value for each in row] for row in rows.rows.constants] == [[1, True], [2, False]]
    assert (raises.skipped, suite.after_each) == ("later", ("ATests.Dispose()",))
    assert sum(isinstance(node, Check) for node in walk(program.functions[rows.function].body)) == 3
    assert program.module_of[suite.type].role is Role.TEST and not unsupported(program)


def test_projects_decide_which_files_are_sources_and_tests(tmp_path):
    files = {
        "lib/Lib.csproj": '<Compile Remove="Old\\*.cs" />',
        "lib/A.cs": "",
        "lib/Old/B.cs": "",
        "lib/obj/Generated.cs": "",
        "tests/Tests.csproj": '<PackageReference Include="xunit" />',
        "tests/ATests.cs": "",
    }
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    project = find_project(tmp_path, Settings())
    assert (list(project.sources), list(project.tests)) == (["lib/A.cs"], ["tests/ATests.cs"])
    with pytest.raises(CannotRunError, match="no C# sources"):
        find_project(tmp_path, Settings(exclude=("lib",)))
