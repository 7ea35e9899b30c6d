"""A small project, and the pipeline's steps run on it without Prefect, which the flows' tests cover."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import codeferry
from codeferry.config.loading import load_settings
from codeferry.migration.migration import Migration
from codeferry.migration.progress import Progress
from codeferry.migration.regression import Regression

SHOP = Path(__file__).with_name("shop")
CAPPED, FLOORED, IS_FREE = (
    f"shop.Prices.{name}" for name in ("capped(int,int)", "floored(int,int)", "isFree(int)")
)
ADD, DEPOSIT, LABEL = (f"shop.Basket.{name}" for name in ("add(int)", "deposit()", "label()"))


@dataclass
class Shop:
    root: Path

    def __post_init__(self):
        self.source, self.out = self.root / "legacy", self.root / "port"
        self.prices, self.basket = self.out / "src/shop/prices.py", self.out / "src/shop/basket.py"

    @classmethod
    def new(cls, root):
        shutil.copytree(SHOP, root / "legacy")
        return cls(root)

    def copy(self, root):
        return Shop(Path(shutil.copytree(self.root, root)))

    def migrate(self, retry=False, **options):
        given = {"to": "python", "strategy": "rules-only", "sandbox": "bubblewrap"} | options
        settings = load_settings(given, [self.out])
        with Migration(self.source, self.out, settings, Progress(), retry=retry) as migration:
            if report := migration.unchanged():
                return report
            for functions in migration.read():
                migration.record(functions)
            migration.check_drafts()
            migration.translate()
            return migration.write()

    def regress(self, **options):
        settings = load_settings({"sandbox": "bubblewrap", "budget": 0} | options, [self.out])
        with Regression(self.out, settings, Progress()) as regression:
            regression.record()
            regression.check()
            return regression.write()

    def accept(self, function, reason):
        return codeferry.accept(self.out, function, reason, sandbox="bubblewrap")

    def git(self, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        return subprocess.run(
            ["git", *identity, *arguments], cwd=self.root, check=True, capture_output=True, text=True
        ).stdout

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "Work")


def edit(file, old, new):
    text = file.read_text()
    assert text.count(old) == 1, text
    file.write_text(text.replace(old, new))


def rows(report):
    return {row.id: row for row in report.functions}


def changes(report):
    return {row.id: row.change for row in report.functions if row.change}


def statuses(report):
    return {row.id: row.status for row in report.functions}


def snapshot(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and ".codeferry" not in file.parts)
    return {file.relative_to(folder): file.read_bytes() for file in files}
