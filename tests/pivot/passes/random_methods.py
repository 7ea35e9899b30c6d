"""Random Java methods, dense in what the passes rewrite. Each ends, and returns all of its state."""

from random import Random

PARAMETERS = "int a, int b, long c, String s"
FIELDS = "static int shared; static int bump() { return shared += 3; }"
_CONSTANTS = (0, 1, 1, 2, 3, 5, 7, 31, 255, -1, -4, 65536, 1000000007, 2147483647)
_OPERATORS = ("+", "+", "-", "-", "*", "/", "%", "%", "&", "|", "^", "<<", ">>", ">>>")
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


class Method:
    def __init__(self, seed):
        self.random = Random(seed)
        self.readable = ["a", "b", "x", "y", "k", "shared"]
        self.loops = []
        self.breakable = []
        self.made = 0

    def text(self, name):
        return f"""static String {name}({PARAMETERS}) {{
            int x = 0, y = 1, k = 0, fuel = 0; int[] v = {{3, -1, 0, 2}}; String t = "";
            try {{ {self.block(3, 5)} }}
            catch (ArithmeticException | IndexOutOfBoundsException e) {{ t += "!"; }}
            return a + " " + b + " " + c + " " + x + " " + y + " " + k + " " + shared + " " + s + " " + t
                + v[0] + v[1] + v[2] + v[3];
        }}"""

    def pick(self, *options):
        chosen = self.random.choice(options)
        return chosen() if callable(chosen) else chosen

    def fresh(self, stem):
        self.made += 1
        return f"{stem}{self.made}"

    def variable(self):
        return self.pick("a", "b", "x", "y", "k", "shared")

    def target(self, depth):
        return self.pick(self.variable, self.variable, lambda: f"v[{self.position(depth)}]")

    def position(self, depth):
        return self.pick(
            lambda: self.pick(*self.readable),
            lambda: f"{self.pick(*self.readable)} - 1",
            lambda: f"({self.number(depth - 1)}) & 3",
            lambda: f"({self.number(depth - 1)}) % 4",
            "k++",
            "0",
            "1",
        )

    def number(self, depth):
        if depth <= 0:
            return self.pick(
                *self.readable, *self.readable[-2:], "s.length()", lambda: f"({self.pick(*_CONSTANTS)})"
            )

        def inner():
            return self.number(depth - self.pick(1, 1, 2))

        def binary():
            return f"({inner()} {self.pick(*_OPERATORS)} {inner()})"

        return self.pick(
            *[binary] * 8,
            lambda: f"({self.assignment(depth - 1)})",
            lambda: f"({self.condition(depth - 1)} ? {inner()} : {inner()})",
            lambda: f"({self.pick('byte', 'short', 'char', 'int')}) {inner()} + 0".join("()"),
            lambda: f"(int) (c {self.pick(*_OPERATORS)} {inner()})",
            lambda: f"(int) ({inner()} / 2.5)",
            lambda: f"Math.{self.pick('min', 'max')}({inner()}, {inner()})",
            lambda: f"Math.abs({inner()})",
            lambda: f"{self.pick('-', '~')}({inner()})",
            lambda: f"v[{self.position(depth)}]",
            lambda: f"(s.charAt({self.position(depth)}) + 0)",
            lambda: f"s.indexOf({self.pick(self.string, chr(39) + '=' + chr(39))})",
            lambda: f"(switch ({inner()}) {{ case 0 -> {inner()}; default -> {{ x++; yield {inner()}; }} }})",
            "bump()",
        )

    def string(self):
        return self.pick(
            "s",
            "t",
            '"="',
            lambda: f"s.substring({self.position(1)})",
            lambda: f"s.substring(0, {self.position(1)})",
            lambda: f"(t + s.charAt({self.position(1)}))",
            lambda: f"({self.string()} + {self.string()})",
        )

    def condition(self, depth):
        def comparison():
            return f"{self.number(depth)} {self.pick(*_COMPARISONS)} {self.number(depth - 1)}"

        if depth <= 0:
            return f"{self.pick(*self.readable)} {self.pick(*_COMPARISONS)} {self.number(0)}"
        return self.pick(
            *[comparison] * 4,
            lambda: f"({self.condition(depth - 1)} {self.pick('&&', '||')} {self.condition(depth)})",
            lambda: f"!({self.condition(depth - 1)})",
            lambda: f"{self.string()}.{self.pick('equals', 'contains', 'endsWith')}({self.string()})",
        )

    def assignment(self, depth):
        target = self.target(depth)
        return self.pick(
            lambda: f"{target} = {self.number(depth)}",
            lambda: f"{target} {self.pick(*_OPERATORS)}= {self.number(depth)}",
            f"{target}++",
            f"--{target}",
        )

    def block(self, depth, most=3):
        return " ".join(self.statement(depth) for _ in range(self.random.randint(1, most)))

    def statement(self, depth):
        simple = (
            *[lambda: f"{self.assignment(2)};"] * 4,
            lambda: f"c {self.pick('+', '*', '^')}= {self.number(1)};",
            lambda: f"if (t.length() + s.length() < 40) {self.pick('t =', 't +=', 's =')} {self.string()};",
            self.jump,
        )
        if depth <= 0:
            return self.pick(*simple)
        return self.pick(
            *simple,
            lambda: (
                f"if ({self.condition(1)}) {{ {self.block(depth - 1)} }} else {{ {self.block(depth - 1)} }}"
            ),
            lambda: f"if ({self.condition(0)}) {{ {self.block(depth - 1)} }}",
            *[lambda: self.loop(depth)] * 3,
            lambda: self.switch(depth),
            lambda: self.labelled(depth),
            lambda: (
                f"try {{ {self.block(depth - 1)} }} catch (RuntimeException {self.fresh('e')}) {{ y--; }}"
            ),
            lambda: f"try {{ {self.block(depth - 1)} }} finally {{ {self.assignment(0)}; }}",
        )

    def jump(self):
        jumps = [f"break {label};" for label in self.breakable] + [
            f"continue {label};" for label in self.loops
        ]
        jumps += ["break;", "continue;"] if self.loops else []
        return f"if ({self.condition(0)}) {self.pick(*jumps)}" if jumps else "x++;"

    def labelled(self, depth):
        self.breakable.append(label := self.fresh("label"))
        body = self.block(depth - 1, 4)
        self.breakable.pop()
        return f"{label}: {{ {body} }}"

    def switch(self, depth):
        labels = ["case 0:", "case 1: case 3:", "case 2:", "default:"]
        self.random.shuffle(labels)
        endings = ("break;", "break;", "", lambda: f"if ({self.condition(0)}) break; y++;")
        cases = (
            f"{label} {self.block(depth - 1, 2)} {self.pick(*endings)}" for label in labels[: self.pick(3, 4)]
        )
        return f"switch ({self.number(1)}) {{ {' '.join(cases)} }}"

    def loop(self, depth):
        index, label = self.fresh("i"), self.fresh("loop")
        bound = self.pick("v.length", "s.length()", "3", "b % 5", "k", "x", "v.length - 1")
        before, after = self.pick(
            (f"for (int {index} = 0; {index} < {bound}; {index}++)", ""),
            (f"for (int {index} = 1; {index} <= {bound}; {index} += 2, y++)", ""),
            (f"for (int {index} = {bound}; {index} >= 0 && {self.condition(0)}; {index}--)", ""),
            (f"for (k = 0; k < {bound}; k++)", ""),
            (f"while ({self.condition(1)})", ""),
            ("while (b-- > 0)", ""),
            ("do", f"while ({self.condition(1)});"),
        )
        counters = [index] if index in before else []
        self.readable += counters
        self.loops.append(label)
        self.breakable.append(label)
        body = self.block(depth - 1)
        del self.loops[-1], self.breakable[-1], self.readable[len(self.readable) - len(counters) :]
        return f'{label}: {before} {{ if (++fuel > 30) return "spent " + x + " " + y; {body} }} {after}'
