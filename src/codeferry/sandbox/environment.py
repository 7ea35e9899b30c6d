"""What a sandboxed command sees around it, which is the same on every backend."""

import os
from pathlib import Path, PurePosixPath

from codeferry.records.errors import CannotRunError

SCRATCH = "/scratch"
HOME = "/tmp"

VARIABLES = {
    "HOME": HOME,
    "LANG": "C.UTF-8",
    "LC_ALL": "C.UTF-8",
    "PYTHONHASHSEED": "0",
    "TZ": "UTC",
}

_PROXY_VARIABLES = ("ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")
_TRUST_VARIABLES = ("CURL_CA_BUNDLE", "PIP_CERT", "REQUESTS_CA_BUNDLE", "SSL_CERT_DIR", "SSL_CERT_FILE")


def proxy_variables() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name.upper() in _PROXY_VARIABLES}


def trust_variables() -> dict[str, Path]:
    """The certificate files and folders that the user's variables name."""
    named = {name: Path(value) for name in _TRUST_VARIABLES if (value := os.environ.get(name))}
    return {name: path.resolve() for name, path in named.items() if path.exists()}


def inside_scratch(path: str) -> PurePosixPath:
    relative = PurePosixPath(path)
    if relative.is_absolute() or ".." in relative.parts:
        raise CannotRunError(f"The path {path!r} leads out of the project. Give one inside it.")
    return relative


def as_bytes(content: str | bytes) -> bytes:
    """A lone surrogate in a candidate is left for its compiler to refuse."""
    return content.encode(errors="surrogatepass") if isinstance(content, str) else content
