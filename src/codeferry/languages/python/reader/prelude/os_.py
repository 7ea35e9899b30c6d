"""The common parts of `os` and `os.path`. Paths are as on POSIX."""

from intrinsics import op

sep = "/"
linesep = "\n"


def getenv(key: str, default=None):
    value = op.system.variable(key)
    return default if value is None else value


environ_get = getenv


def getcwd() -> str:
    return op.path.text(op.path.absolute(op.path.new("")))


def remove(path: str):
    if not path_exists(path):
        raise FileNotFoundError("No such file or directory: " + repr(path))
    if path_isdir(path) or not op.file.try_delete(op.path.new(path)):
        raise OSError("cannot remove " + repr(path))


unlink = remove


def rmdir(path: str):
    if not (path_isdir(path) and op.file.try_delete(op.path.new(path))):
        raise OSError("cannot remove " + repr(path))


def makedirs(name: str, exist_ok=False):
    if path_exists(name) and not (exist_ok and path_isdir(name)):
        raise OSError("File exists: " + repr(name))
    op.file.create_folder(op.path.new(name), True)


def mkdir(path: str):
    op.file.create_folder(op.path.new(path), False)


def path_exists(path: str) -> bool:
    return path != "" and op.file.exists(op.path.new(path))


def path_isfile(path: str) -> bool:
    return op.file.is_file(op.path.new(path))


def path_isdir(path: str) -> bool:
    return path != "" and op.file.is_folder(op.path.new(path))


def path_isabs(path: str) -> bool:
    return path.startswith("/")


def path_join(first: str, second: str = None) -> str:
    if second is None:
        return first
    if second.startswith("/") or first == "":
        return second
    return first + second if first.endswith("/") else first + "/" + second


def path_basename(path: str) -> str:
    return path[path.rfind("/") + 1 :]


def path_dirname(path: str) -> str:
    head = path[: path.rfind("/") + 1]
    return head.rstrip("/") or head


def path_split(path: str):
    return path_dirname(path), path_basename(path)


def path_splitext(path: str):
    name = path_basename(path).lstrip(".")
    extension = name[name.rfind(".") :] if "." in name else ""
    return path[: len(path) - len(extension)], extension
