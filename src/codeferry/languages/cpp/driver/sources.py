"""A project's files as the compiler gets them: with probes in, and with what does not compile cut out."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping

from tree_sitter import Node

from codeferry.languages.cpp.driver.probes import Probes
from codeferry.languages.cpp.driver.syntax import Edit, SourceFile
from codeferry.records.code import Diagnostic

# What is left of a definition after each round in which it does not compile.
_PROBES_ALONE, _AS_WRITTEN, _HOLLOW, _GONE = 1, 2, 3, 4


class Sources:
    def __init__(self, files: Mapping[str, SourceFile], probes: Probes | None) -> None:
        self.files = dict(files)
        self.probes = probes
        self._setbacks: Counter[tuple[str, Node]] = Counter()
        self._causes: dict[tuple[str, Node], Diagnostic] = {}

    def rendered(self, path: str) -> bytes:
        file = self.files[path]
        return file.edited([*self._cuts(path), *self._probing(path), *file.befriending])

    def holds(self, error: Diagnostic) -> bool:
        """Whether the error is in a definition that can still be given up."""
        definition = self.files[error.file].definition_at(error.line)
        return definition is not None and self._setbacks[error.file, definition] < _GONE

    def retreat(self, errors: list[Diagnostic]) -> list[Diagnostic]:
        """Takes a step back in each definition with an error. Returns those that no probe can have caused."""
        genuine = []
        steps: dict[tuple[str, Node], int] = {}
        for error in errors:
            if definition := self.files[error.file].definition_at(error.line):
                key = error.file, definition
                is_probed = self.probes and any(
                    definition.start_byte <= each.definition.start_byte < definition.end_byte
                    for each in self.probes.by_file[error.file]
                )
                steps[key] = max(self._setbacks[key], 0 if is_probed else _AS_WRITTEN) + 1
                if steps[key] == _HOLLOW:
                    genuine.append(error)
                    self._causes.setdefault(key, error)
        for key, step in steps.items():
            self._setbacks[key] = step
        return genuine

    def _cuts(self, path: str) -> Iterator[Edit]:
        for (file, definition), step in self._setbacks.items():
            if file == path and step == _HOLLOW:
                cause = self._causes[file, definition]
                said = json.dumps(
                    f"It does not compile: {cause.file}:{cause.line}: {cause.message}"[:500],
                    ensure_ascii=False,
                )
                body = definition.child_by_field_name("body") or definition
                yield Edit(body.start_byte, body.end_byte, f"{{ ::codeferry::unbuilt({said}); }}", cuts=True)
            elif file == path and step == _GONE:
                outer = definition.parent
                whole = outer if outer and outer.type == "template_declaration" else definition
                yield Edit(whole.start_byte, whole.end_byte, "", cuts=True)

    def _probing(self, path: str) -> Iterator[Edit]:
        if self.probes is None:
            return
        for probed in self.probes.by_file[path]:
            outermost = self.files[path].outermost(probed.definition)
            if (step := self._setbacks[path, outermost]) < _AS_WRITTEN:
                yield probed.entry if step == _PROBES_ALONE else probed.listening
                yield from probed.edits
            if step == 0:
                yield from self.probes.watching_overflow(path, probed)
