import pytest

from codeferry.pivot.declarations import Doc, FunctionKind, Role
from codeferry.pivot.expressions import Unsupported
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import I32, Builtin, Nullable, Signature, Simple, Text
from codeferry.records.code import Project, Symbol

NESTED = """package a;
public class Outer {
    int size;
    class Used { int size() { return size; } }
    class Idle { Idle(int[] sizes) {} }
    Runnable make(int step) {
        final int fixed = 2;
        return new Runnable() { public void run() { size += step * fixed; } };
    }
}"""


def unsupported(program):
    bodies = (function.body for function in program.units.values())
    return [node for body in bodies for node in walk(body) if isinstance(node, Unsupported)]


def test_ids_use_simple_erased_names_unless_overloads_clash(read):
    program = read("""package a; class A {
        <T extends Number> void f(T one, java.util.List<T> many, String... rest) {}
        void g(java.util.Date day) {}
        void g(java.sql.Date day) {}
        static int n = 1;
        static { n++; }
    }""")
    assert list(program.units) == [
        "a.A.f(Number,List,String[])",
        "a.A.g(java.util.Date)",
        "a.A.g(java.sql.Date)",
        "a.A.n.<init>",
        "a.A.<clinit>#1",
    ]


def test_ids_survive_an_edit_to_another_function(read):
    edited = NESTED.replace("int size;", "int size; Object first() { return new Object() {}; }")
    assert read(NESTED).functions.keys() < read(edited).functions.keys()


def test_hoisted_classes_hold_only_what_they_use(read):
    program = read(NESTED)
    synthetic = {field.id: field.name for field in program.fields.values() if field.synthetic}
    assert synthetic == {
        "a.Outer.Used.this$0": "outer",
        "a.Outer.make(int).Runnable#1.this$0": "outer",
        "a.Outer.make(int).Runnable#1.val$step": "step",
    }
    constructor = program.functions["a.Outer.make(int).Runnable#1.<init>()"]
    assert [each.name for each in constructor.parameters] == ["outer", "step"]


def test_symbols_are_the_names_in_the_jvm(read):
    symbols = read(NESTED).symbols
    assert symbols.types["a.Outer.make(int).Runnable#1"] == Symbol("a.Outer$1")
    assert symbols.fields["a.Outer.make(int).Runnable#1.val$step"] == Symbol("a.Outer$1", "val$step")
    assert symbols.functions["a.Outer.Idle.<init>(int[])"] == Symbol("a.Outer$Idle", "<init>", ("int[]",))


def test_overriding_a_library_method_gives_a_protocol(read):
    program = read("""class A implements Comparable<A>, Runnable {
        public int compareTo(A other) { return 0; }
        public String toString() { return ""; }
        public void run() {}
        public boolean equals(A overload) { return true; }
        public static void main(String[] arguments) {}
    }""")
    assert [each.protocol for each in program.units.values()] == ["compare", "text", "call", None, "main"]


def test_an_inherited_method_may_meet_an_interface(read):
    program = read(
        "interface I { int f(); } class A { public int f() { return 1; } } class B extends A implements I {}"
    )
    assert program.functions["A.f()"].overrides == ("I.f()",)
    assert program.functions["I.f()"].body is None


def test_library_types_are_neutral(read):
    program = read("void f(List<? extends Integer> a, Predicate<String> b) {}")
    assert [each.type for each in program.functions["Main.f(List,Predicate)"].parameters] == [
        Builtin("list", (Nullable(I32),)),
        Signature((Text(),), Simple.BOOL),
    ]


def test_enum_members_are_fields_with_initialisers(read):
    program = read("enum Sign { @Deprecated PLUS { int f() { return 1; } }, NONE; int f() { return 0; } }")
    assert [field.name for field in program.fields.values() if field.enum_member] == ["PLUS", "NONE"]
    assert program.functions["Sign.PLUS.<init>"].kind is FunctionKind.INITIALISER
    assert program.types["Sign.PLUS.Sign#1"].name == "PlusSign"
    assert not unsupported(program)


def test_comments_go_with_their_declarations(read):
    program = read("""/* Licence. */
        /** About {@code List<T>}, and {@link A#f(int) calls}.<p>Two:<ul><li>a &amp; b<li>c</ul> */
        class A {
            int x; // in metres
            // A remark.
            /**
             * Use it so:
             * <pre>{@code
             * if (a < b) {
             *     f(1);
             * }
             * }</pre>
             * @param n how
             *     many
             * @return the <b>sum</b>
             * @throws IllegalStateException if closed
             */
            @Deprecated(since = "2") int f(int n) { return n; }
        }""")
    function = program.functions["A.f(int)"]
    assert program.modules[0].header == "Licence."
    assert program.types["A"].doc == Doc("About `List<T>`, and calls.\n\nTwo:\n- a & b\n- c")
    assert (program.fields["A.x"].comments, function.comments) == (("in metres",), ("A remark.",))
    assert function.doc == Doc(
        "Use it so:\n\n    if (a < b) {\n        f(1);\n    }",
        (("n", "how many"),),
        "the sum",
        ((Builtin("error.state"), "if closed"),),
    )
    [annotation] = function.annotations
    assert (annotation.name, annotation.arguments[0][1].value) == ("java.lang.Deprecated", "2")


def test_bare_functions_keep_their_lines_and_get_the_usual_imports(read):
    program = read("import java.time.*;\r\n\r\nint f() {\r\n  return new ArrayList<Duration>().size();\r\n}")
    function = program.functions["Main.f()"]
    assert program.bare and not program.diagnostics
    assert (function.static, function.span.line, function.span.end_line) == (True, 3, 5)


def test_a_whole_file_is_named_for_its_public_class(reader):
    project = reader.wrap("package a.b; class Helper {} public class Tool {}")
    assert list(project.sources) == ["a/b/Tool.java"]
    assert not reader.read(project).bare


@pytest.mark.parametrize("fault", ["return missing(1);", "return 1 +;", "switch (1) x = 2;"])
def test_a_fault_costs_only_its_function(read, fault):
    program = read(f"class A {{ int good() {{ return 1; }} int bad() {{ {fault} }} }}")
    assert program.diagnostics
    assert program.functions["A.good()"].error is None


def test_a_garbled_file_leaves_the_others_readable(reader):
    sources = {
        "A.java": "class A { int f() { return 1; } }",
        "B.java": "class B { } switch (x) { case 1: } y; (",
    }
    program = reader.read(Project("p", sources))
    assert {each.file for each in program.diagnostics} == {"B.java"}
    assert program.functions["A.f()"].error is None


def test_one_project_does_not_see_the_classes_of_the_last(read):
    read("class Stack { int depth; } class Gone {}")
    assert not read("import java.util.*; class A { Object f(Stack<A> s) { return s.peek(); } }").diagnostics
    assert read("class A { Gone gone; }").diagnostics


def test_an_unmapped_member_is_named(read):
    [node] = unsupported(read("void f(java.net.URL address) throws Exception { address.openConnection(); }"))
    assert node.member == "java.net.URL.openConnection()"


def test_only_the_prelude_that_is_reached_joins_a_program(read):
    def prelude(code):
        return [module.name for module in read(code).modules if module.role is Role.PRELUDE]

    assert prelude("int f() { return 1; }") == []
    assert "Random" in prelude("int f() { return new Random(1).nextInt(); }")
