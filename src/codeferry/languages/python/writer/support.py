"""The support code of one output: the native helpers and the translated prelude that it uses, and no more."""

from collections.abc import Iterable, Sequence

from codeferry.languages.python.library.helpers import helpers, with_needs
from codeferry.languages.python.writer.imports import Needs, parse_imports
from codeferry.languages.python.writer.modules import Piece, needs_of


def support_pieces(wanted: Iterable[str], prelude: Sequence[Piece]) -> list[Piece]:
    names = set(wanted)
    while True:
        chosen = [piece for piece in prelude if not piece.names.isdisjoint(names)]
        needs = needs_of(chosen)
        if names >= needs.names:
            break
        names |= needs.names
    translated = {name for piece in prelude for name in piece.names}
    native = with_needs(sorted((set(wanted) | needs.support) & helpers().keys() - translated))
    return [*map(_native, native), *chosen]


def _native(name: str) -> Piece:
    helper = helpers()[name]
    imports = {each for line in helper.imports for each in parse_imports(line)}
    return Piece(helper.source, frozenset({name}), Needs(at_top=imports))
