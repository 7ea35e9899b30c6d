import pytest

from tests.migration.harness import Shop


@pytest.fixture(scope="session")
def migrated_once(tmp_path_factory):
    shop = Shop.new(tmp_path_factory.mktemp("shop"))
    report = shop.migrate()
    assert {row.status for row in report.functions} == {"verified"}, report.functions
    return shop


@pytest.fixture
def shop(migrated_once, tmp_path):
    return migrated_once.copy(tmp_path / "shop")
