import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

from codeferry.cli import main
from tests.cli.test_commands import run

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text().replace("\\\n", " "), re.MULTILINE | re.DOTALL)
    found = re.findall(r"(?:^|bin/|&& )codeferry ([^&|>\n]*)", "".join(blocks), re.MULTILINE)
    return [shlex.split(each, comments=True) for each in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_command_that_a_page_shows_is_understood_and_each_link_leads_somewhere(page):
    for words in commands(page):
        command = main
        while isinstance(command, click.Group):
            command = command.commands[words.pop(0)]
        command.make_parser(click.Context(command, **command.context_settings)).parse_args(words)
    links = re.findall(r"\]\(([\w./-]+\.(?:md|png))(?:#[\w-]+)?\)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_guide_works_from_top_to_bottom(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CODEFERRY_SANDBOX", "bubblewrap")
    monkeypatch.setenv("CODEFERRY_BUDGET", "1")

    results = [run(*words) for words in commands(ROOT / "docs/guide.md")]

    assert [result.exit_code for result in results] == [0] * 6, [result.output for result in results]
    assert "Scenarios: 4 of 4 pass." in results[-1].stdout


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_gets_a_completion_script(shell):
    assert f"_CODEFERRY_COMPLETE={shell}_complete" in run("completion", shell).stdout
