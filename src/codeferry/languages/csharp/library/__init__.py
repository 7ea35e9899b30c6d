"""What the members of the .NET class library mean in the pivot."""

from pathlib import Path

from codeferry.config.settings import Settings
from codeferry.languages.reading.prelude import PACKAGE
from codeferry.languages.tables.files import load_sections
from codeferry.languages.tables.reading import ReadingTable
from codeferry.pivot.types import Type

# Declares, for the prelude alone, the pivot's operations and types that .NET has no member for.
INTRINSICS = "Intrinsics.cs"
_DERIVED = Path(__file__).with_name("derived")


class CSharpLibrary:
    """Classes go by their qualified names, without type parameters.

    Readers and writers are the target's own. With `derives_streams` they are classes of the prelude, whose
    methods call each other as .NET's do.
    """

    def __init__(self, settings: Settings, *, derives_streams: bool = False) -> None:
        sections = load_sections(Path(__file__).with_name("tables"), "csharp", settings.library)
        replacing = load_sections(_DERIVED, "csharp", {}) if derives_streams else {}
        for name, rows in replacing.items():
            sections[name] = rows if "prelude" in rows else sections[name] | rows
        self.table = ReadingTable(sections)

    def type(self, name: str, arguments: tuple[Type, ...] = ()) -> Type | None:
        return self.table.type(name, arguments, PACKAGE)


def prelude_files() -> dict[str, str]:
    folder = Path(__file__).with_name("prelude")
    return {file.name: file.read_text("utf-8") for file in sorted(folder.glob("*.cs"))}
