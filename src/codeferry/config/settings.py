"""Every setting, with its default."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

Strategy = Literal["model-first", "rules-first", "model-only", "rules-only"]
Integers = Literal["exact", "native"]
Positive = Annotated[int, Meta(ge=1)]
Share = Annotated[float, Meta(ge=0, le=1)]

# These decide where code, keys and files go, so they never come from a file that the user did not name.
PRIVILEGED = frozenset({"model", "base-url", "classpath", "images", "report-dir"})


class Settings(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    # What to migrate
    source: str | None = None
    source_language: str | None = field(default=None, name="from")
    target_language: str | None = field(default=None, name="to")
    only: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    encoding: str | None = None
    classpath: tuple[str, ...] = ()
    integers: Integers = "exact"
    library: dict[str, Any] = {}
    names: dict[str, str] = {}

    # Who translates
    strategy: Strategy | None = None
    attempts: Positive = 3
    model: str | None = None
    base_url: str | None = None
    model_seconds: Positive = 1800

    # Exemplars
    selector: str = "cast-a"
    shots: Positive = 5
    recall: Annotated[float, Meta(ge=1)] = 2.0
    threshold: Share = 0.9

    # The check
    seed: int = 0
    budget: Annotated[float, Meta(ge=0)] = 60.0
    sandbox: Literal["docker", "bubblewrap"] | None = None
    images: dict[str, str] = {}
    jobs: Positive | None = None

    # Results
    min_verified: Annotated[float, Meta(ge=0, le=100)] = 0.0
    report_dir: str | None = None
