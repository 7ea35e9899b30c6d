"""Text files, on disk and in memory."""

from intrinsics import op


def _lines(text: str):
    lines = [line + "\n" for line in text.split("\n")]
    last = lines.pop()
    if last != "\n":
        lines.append(last[:-1])
    return lines


class TextFile:
    """It is read as it is opened, and each write goes straight to the disk."""

    def __init__(self, name: str, mode: str, encoding: str, translates: bool):
        self.name = name
        self.mode = mode
        self.encoding = encoding
        self.closed = False
        self._content = ""
        self._offset = 0
        if name == "":
            raise FileNotFoundError("No such file or directory: ''")
        if "r" in mode:
            content = op.file.read_text(op.path.new(name), encoding)
            self._content = content.replace("\r\n", "\n").replace("\r", "\n") if translates else content
        elif "x" in mode and op.file.exists(op.path.new(name)):
            raise OSError("File exists: " + repr(name))
        else:
            op.file.write(op.path.new(name), op.text.encode("", encoding), "a" in mode)

    def read(self, size: int = -1) -> str:
        self._require("r" in self.mode)
        rest = op.text.suffix(self._content, self._offset)
        taken = rest if size < 0 else rest[:size]
        self._offset += op.text.length(taken)
        return taken

    def readline(self) -> str:
        self._require("r" in self.mode)
        start = self._offset
        end = op.text.index_of_from(self._content, "\n", start)
        self._offset = op.text.length(self._content) if end < 0 else end + 1
        return op.text.substring(self._content, start, self._offset)

    def readlines(self):
        return _lines(self.read())

    def write(self, text: str):
        self._require("r" not in self.mode)
        op.file.write(op.path.new(self.name), op.text.encode(text, self.encoding), True)
        return len(text)

    def flush(self):
        self._require(True)

    def close(self):
        self.closed = True

    def _require(self, is_allowed: bool):
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        if not is_allowed:
            raise OSError("the file was not opened for that")

    def __next__(self) -> str:
        line = self.readline()
        if line == "":
            raise StopIteration
        return line

    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        self.close()


def TextFile_writelines(file, lines):
    for line in lines:
        file.write(line)


class StringIO:
    def __init__(self, initial_value: str = ""):
        self._content = op.builder.of(initial_value)
        self._offset = 0

    def write(self, text: str):
        end = self._offset + op.text.length(text)
        op.builder.replace(self._content, self._offset, end, text)
        self._offset = end
        return len(text)

    def read(self) -> str:
        rest = op.builder.suffix(self._content, self._offset)
        self._offset += op.text.length(rest)
        return rest

    def readlines(self):
        return _lines(self.read())

    def getvalue(self) -> str:
        return op.builder.text(self._content)

    def close(self):
        pass

    def __iter__(self):
        return self.readlines()

    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        self.close()
