"""What `plan` finds."""

from msgspec import Struct, field

from codeferry.records.accounts import Item
from codeferry.records.reports import Adapter


class Gap(Struct, frozen=True):
    """A library type with members that no table maps, and how many functions may run into them."""

    owner: str
    members: tuple[str, ...]
    functions: int


class Plan(Struct, frozen=True, kw_only=True):
    """The mappings give a reason for each name. `seconds` leaves out the work that `model` estimates."""

    project: str
    source_language: str = field(name="from")
    target_language: str = field(name="to")
    functions: int
    by_rules: int
    losses: tuple[Item, ...]
    will_not_migrate: dict[str, str]
    beyond_rules: dict[str, str]
    tests_left_out: dict[str, str]
    adapters: tuple[Adapter, ...]
    dependencies: tuple[Gap, ...]
    model: str
    seconds: int
