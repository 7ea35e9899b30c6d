import httpx

from tests.flows.services import eventually, prefect_server, running
from tests.migration.harness import Shop


def test_a_scheduled_run_fires_on_a_real_server_and_leaves_its_summary(tmp_path):
    shop = Shop.new(tmp_path)
    shop.migrate()
    options = ("--cron", "* * * * *", "--budget", 1, "--sandbox", "bubblewrap")
    with prefect_server(tmp_path / "prefect") as env:
        api = env["PREFECT_API_URL"]
        with running("codeferry", "schedule", shop.out, *options, env=env):
            done = {"flow_runs": {"state": {"type": {"any_": ["COMPLETED", "FAILED", "CRASHED"]}}}}
            runs = eventually(lambda: httpx.post(f"{api}/flow_runs/filter", json=done).json())
            artifacts = httpx.post(f"{api}/artifacts/filter", json={}).json()

    assert (runs[0]["auto_scheduled"], runs[0]["state_type"]) == (True, "COMPLETED")
    assert artifacts[0]["key"] == "codeferry-regress"
    assert "functions verified (100.0%)" in artifacts[0]["data"]
