"""The `re` module, over the pivot's patterns. Offsets inside are in UTF-16 units."""

from intrinsics import Collection, Constant, NewList, op, static

IGNORECASE = 2
MULTILINE = 8
DOTALL = 16
UNICODE = 32
VERBOSE = 64
ASCII = 256
I = 2
M = 8
S = 16
U = 32
X = 64
A = 256


def compile(pattern, flags: int = 0):
    return pattern if static.has(pattern, "OBJECT") else Regex.of(pattern, flags)


def compile_with_rows(pattern: str, flags: int = 0):
    return RowRegex(pattern, flags)


def match(pattern, string: str, flags: int = 0):
    return compile(pattern, flags).match(string)


def fullmatch(pattern, string: str, flags: int = 0):
    return compile(pattern, flags).fullmatch(string)


def search(pattern, string: str, flags: int = 0):
    return compile(pattern, flags).search(string)


def finditer(pattern, string: str, flags: int = 0):
    return compile(pattern, flags).finditer(string)


def findall(pattern: Constant, string: str, flags: int = 0) -> Collection:
    if static.groups(pattern) == 0 or static.groups(pattern) == 1:
        return compile(pattern, flags).findall(string)
    return RowRegex_findall(compile(pattern, flags), string)


def split(pattern, string: str, maxsplit: int = 0, flags: int = 0):
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern, repl, string: str, count: int = 0, flags: int = 0) -> str:
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern, repl, string: str, count: int = 0, flags: int = 0):
    return compile(pattern, flags).subn(repl, string, count)


def escape(text: str) -> str:
    return "".join(["\\" + each if each in "()[]{}?*+-|^$\\.&~# \t\n\r\v\f" else each for each in text])


def Regex_findall(regex, string: str) -> NewList:
    if regex.groups > 1:
        raise NotImplementedError("finding all of several groups, where the pattern is computed")
    return [found.group(regex.groups) or "" for found in regex.finditer(string)]


def RowRegex_findall(regex, string: str) -> NewList:
    return [found.groups("") for found in regex.finditer(string)]


def Regex_sub(regex, repl, string: str, count: int = 0) -> str:
    if static.has(repl, "TEXT"):
        regex.require_template(repl)
        return regex.replace(lambda found: found.expand(repl), string, count)
    return regex.replace(lambda found: repl(found), string, count)


def Regex_subn(regex, repl, string: str, count: int = 0):
    found = len(regex.finditer(string))
    return regex.sub(repl, string, count), min(found, count) if count else found


RowRegex_sub = Regex_sub
RowRegex_subn = Regex_subn


def RegexMatch_group(found, first=0, second=None, third=None):
    if second is None:
        return found.text_of(found.re.number_of(first) if static.has(first, "TEXT") else first)
    if third is None:
        return found.group(first), found.group(second)
    return found.group(first), found.group(second), found.group(third)


RegexMatch___getitem__ = RegexMatch_group


def RegexMatch_groups(found, default=None):
    return tuple([_or(found.text_of(number), default) for number in range(1, found.re.groups + 1)])


def RegexMatch_groupdict(found, default=None):
    return {name: _or(found.text_of(number), default) for name, number in found.re.groupindex.items()}


def _or(text, default):
    return default if text is None else static.present(text)


def RegexMatch_start(found, group=0) -> int:
    return found.position(found.re.number_of(group) if static.has(group, "TEXT") else group, 0)


def RegexMatch_end(found, group=0) -> int:
    return found.position(found.re.number_of(group) if static.has(group, "TEXT") else group, 1)


def RegexMatch_span(found, group=0):
    return found.start(group), found.end(group)


class Regex:
    _known = {}

    def __init__(self, pattern: str, flags: int):
        dialect = RegexDialect(pattern, flags)
        self.pattern = pattern
        self._compiled = op.pattern.new(dialect.translated(), dialect.target_flags())
        self.groupindex = dialect.names
        self.groups = dialect.groups

    @staticmethod
    def of(pattern: str, flags: int):
        key = f"{flags} {pattern}"
        if key not in Regex._known:
            if len(Regex._known) >= 512:
                Regex._known.clear()
            Regex._known[key] = Regex(pattern, flags)
        return Regex._known[key]

    def match(self, string: str, pos: int = 0):
        matcher = op.pattern.matcher(self._compiled, string)
        start = op.text.length(string[:pos])
        if pos == 0:
            is_found = op.matcher.looking_at(matcher)
        else:
            is_found = op.matcher.find_from(matcher, start) and op.matcher.start(matcher, 0) == start
        return RegexMatch(self, string, matcher) if is_found else None

    def fullmatch(self, string: str):
        matcher = op.pattern.matcher(self._compiled, string)
        return RegexMatch(self, string, matcher) if op.matcher.matches(matcher) else None

    def search(self, string: str, pos: int = 0):
        matcher = op.pattern.matcher(self._compiled, string)
        is_found = op.matcher.find_from(matcher, op.text.length(string[:pos]))
        return RegexMatch(self, string, matcher) if is_found else None

    def finditer(self, string: str):
        matcher = op.pattern.matcher(self._compiled, string)
        found = []
        while op.matcher.find(matcher):
            offset = op.matcher.end(matcher, 0)
            is_inside = 0 < offset < op.text.length(string) and op.char.is_low_surrogate(
                op.text.char_at(string, offset)
            )
            if not is_inside:
                found.append(RegexMatch(self, string, matcher))
        return found

    def split(self, string: str, maxsplit: int = 0):
        parts, end = [], 0
        for found in self.finditer(string)[: maxsplit or None]:
            parts.append(op.text.substring(string, end, found.offsets[0]))
            parts.extend(found.groups())
            end = found.offsets[1]
        parts.append(op.text.suffix(string, end))
        return parts

    def replace(self, replacement, string: str, count: int) -> str:
        pieces, end = [], 0
        for found in self.finditer(string)[: count or None]:
            pieces.append(op.text.substring(string, end, found.offsets[0]))
            pieces.append(replacement(found) or "")
            end = found.offsets[1]
        return "".join(pieces) + op.text.suffix(string, end)

    def require_template(self, template: str):
        """A malformed one is an error even where nothing matches."""
        for escaped in template.replace("\\\\", "").split("\\")[1:]:
            letter = escaped[:1]
            if letter == "" or (letter.isascii() and letter.isalpha() and letter not in "abfgnrtv"):
                raise ValueError("bad escape \\" + letter)
            if letter.isdecimal() and int(letter) > self.groups:
                raise ValueError("invalid group reference " + letter)

    def number_of(self, name: str) -> int:
        if name not in self.groupindex:
            raise IndexError("no such group")
        return self.groupindex[name]


class RowRegex(Regex):
    """One with several groups, for which `findall` gives rows."""


class RegexMatch:
    def __init__(self, regex: Regex, string: str, matcher):
        self.re = regex
        self.string = string
        self.offsets = []
        for number in range(regex.groups + 1):
            self.offsets.append(op.matcher.start(matcher, static.as_(number, "I32")))
            self.offsets.append(op.matcher.end(matcher, static.as_(number, "I32")))

    def text_of(self, group: int):
        if not 0 <= group <= self.re.groups:
            raise IndexError("no such group")
        start, end = self.offsets[2 * group], self.offsets[2 * group + 1]
        return None if start < 0 else op.text.substring(self.string, start, end)

    def position(self, group: int, side: int) -> int:
        if self.text_of(group) is None:
            return -1
        return len(op.text.substring(self.string, 0, self.offsets[2 * group + side]))

    def expand(self, template: str) -> str:
        done, mark, rest = template.partition("\\")
        while mark:
            if rest.startswith("g<"):
                name, _, rest = rest[2:].partition(">")
                done += self.text_of(int(name) if name.isdigit() else self.re.number_of(name)) or ""
            elif rest[:1].isdigit():
                length = 2 if rest[1:2].isdigit() else 1
                done += self.text_of(int(rest[:length])) or ""
                rest = rest[length:]
            else:
                special = "\\abfnrtv".find(rest[0])
                done += "\\" + rest[0] if special < 0 else "\\\a\b\f\n\r\t\v"[special]
                rest = rest[1:]
            plain, mark, rest = rest.partition("\\")
            done += plain
        return done


Pattern = Regex
Match = RegexMatch


class RegexDialect:
    """Respells a pattern so that it means the same to the pivot, with no flag but the one for case."""

    def __init__(self, pattern: str, flags: int):
        self._rest = pattern
        self._flags = flags
        self.names: dict[str, int] = {}
        self.groups = 0

    def translated(self) -> str:
        pieces = []
        while self._rest:
            piece = self._piece(self._take(1))
            if piece.startswith("{") and pieces and pieces[-1][:1] in ("*", "+", "?", "{"):
                raise ValueError("multiple repeat")
            pieces.append(piece)
        return "".join(pieces)

    def target_flags(self) -> int:
        return 0 if not self._flags & IGNORECASE else 2 if self._flags & ASCII else 66

    def _piece(self, character: str) -> str:
        if self._flags & VERBOSE and character in " \t\n\r\v\f#":
            return self._until("\n")[:0] if character == "#" else ""
        if character == "\\":
            return self._escape(False)
        if character == "[":
            return self._set()
        if character == "(":
            return self._group()
        if character == "{":
            return self._repetition()
        if character == ".":
            return "[\\s\\S]" if self._flags & DOTALL else "[^\\n]"
        if character == "^" and self._flags & MULTILINE:
            return "(?<![^\\n])"
        if character == "$":
            return "(?![^\\n])" if self._flags & MULTILINE else "(?=\\n?\\z)"
        return character

    def _escape(self, is_in_set: bool) -> str:
        letter = self._take(1)
        if letter != "" and letter in "dswDSW":
            members = self._members(letter.lower())
            return "[^" + members + "]" if letter.isupper() else members if is_in_set else "[" + members + "]"
        if letter == "U":
            return chr(int(self._take(8), 16))
        if letter == "0" and not self._rest[:1].isdigit():
            return "\\x00"
        if letter == "b" and is_in_set:
            return "\\x08"
        if letter.isascii() and letter.isalpha() and letter not in "abfnrtuvxABZ":
            raise ValueError("bad escape \\" + letter)
        return "\\z" if letter == "Z" else "\\x0b" if letter == "v" else "\\" + letter

    def _members(self, letter: str) -> str:
        if self._flags & ASCII:
            return "\\" + letter
        if letter == "s":
            return "\\t-\\r\\x1c-\\x1f\\x85\\p{Z}"
        return "\\p{Nd}" if letter == "d" else "\\p{L}\\p{N}_"

    def _set(self) -> str:
        start = "[^" if self._accept("^") else "["
        members = "\\]" if self._accept("]") else ""
        while self._rest and not self._rest.startswith("]"):
            character = self._take(1)
            members += (
                self._escape(True)
                if character == "\\"
                else "\\" + character
                if character in "[&"
                else character
            )
        return start + members + self._take(1)

    def _group(self) -> str:
        if self._accept("?P="):
            return "(?:\\" + str(self.names[self._until(")")]) + ")"
        if self._accept("?#"):
            return self._until(")")[:0]
        if self._accept("?P<"):
            self.names[self._until(">")] = self.groups + 1
        elif self._accept("?"):
            return self._extension()
        self.groups += 1
        return "("

    def _extension(self) -> str:
        letters = self._rest[: len(self._rest) - len(self._rest.lstrip("aimsux"))]
        if letters == "" or self._rest.startswith("i:"):
            return "(?"
        if not self._accept(letters + ")"):
            raise NotImplementedError("flags for a part of a pattern")
        for letter in letters:
            self._flags |= 2 << "i-msux-a".find(letter)
        return ""

    def _repetition(self) -> str:
        bounds, brace, _ = self._rest.partition("}")
        least, _, most = bounds.partition(",")
        if not (brace and bounds and (least + most + "0").isdecimal()):
            return "\\{"
        return ("{" if least else "{0") + self._until("}") + "}"

    def _take(self, count: int) -> str:
        taken, self._rest = self._rest[:count], self._rest[count:]
        return taken

    def _until(self, end: str) -> str:
        taken, _, self._rest = self._rest.partition(end)
        return taken

    def _accept(self, text: str) -> bool:
        return self._rest.startswith(text) and self._take(len(text)) == text
