import pytest

from tests.migration.harness import Shop, edit, rows, statuses

LIBRARY = {
    "Words": "public class Words { public static String shout(String text) { return text + '!'; } }",
    "Printer": """public class Printer {
        public Printer(int width) {}
        public String line(String text) { return "<" + text + ">"; }
    }""",
}
PROJECT = """
package signs;

import com.acme.text.Printer;
import com.acme.text.Words;

public class Sign extends Printer {
    public Sign() { super(40); }

    @Override public String line(String text) { return super.line("[" + text); }

    public static String warning(int level) { return level > 0 ? Words.shout("stop") : "go"; }

    public static String banner() { return warning(1) + warning(0); }

    public static int width(int letters) { return letters / 2; }
}
"""
WARNING, BANNER, WIDTH = (f"signs.Sign.{name}" for name in ("warning(int)", "banner()", "width(int)"))


@pytest.fixture(scope="module")
def signs_once(tmp_path_factory, sandbox):
    from codeferry.languages.archives import archive
    from codeferry.languages.java.toolchain import JDK

    workspace = sandbox.open(JDK)
    workspace.put({f"{name}.java": f"package com.acme.text; {code}" for name, code in LIBRARY.items()})
    assert (
        workspace.run(["javac", "-d", "out", *(f"{name}.java" for name in LIBRARY)], seconds=120).status == 0
    )
    project = Shop(tmp_path_factory.mktemp("signs"))
    (project.source / "lib").mkdir(parents=True)
    (project.source / "lib/text.jar").write_bytes(archive(workspace.get("out")))
    workspace.close()
    (project.source / "signs").mkdir()
    (project.source / "signs/Sign.java").write_text(PROJECT)
    return project, project.migrate()


def test_a_dependency_gets_one_module_and_its_callers_wait_on_it(signs_once):
    project, report = signs_once

    [adapter] = report.adapters
    assert (adapter.dependency, adapter.module, adapter.members) == (
        "com.acme.text",
        "signs.adapters.text",
        3,
    )
    assert adapter.functions == 4
    assert rows(report)[WARNING].blocked_on == ("com.acme.text.Words.shout(String)",)
    assert [statuses(report)[each] for each in (WARNING, BANNER, WIDTH)] == ["blocked", "blocked", "verified"]
    code = (project.out / "src/signs/sign.py").read_text()
    assert "class Sign(Printer)" in code
    assert "super().line(" in code
    assert "def shout(string: str) -> str" in (project.out / "src/signs/adapters/text.py").read_text()


@pytest.mark.parametrize(("body", "status"), [('string + "!"', "verified"), ("string", "failed")])
def test_an_adapter_that_a_person_fills_in_is_kept_and_checked_through_its_callers(
    signs_once, tmp_path, body, status
):
    project = signs_once[0].copy(tmp_path / "copy")
    adapter = project.out / "src/signs/adapters/text.py"
    edit(adapter, 'not_migrated("com.acme.text.Words.shout(String): awaits its adapter")', f"return {body}")

    assert statuses(project.regress())[WARNING] == status
    report = project.migrate()
    assert statuses(report)[WARNING] == status
    assert len(report.adapters[0].empty) == 2
    assert f"return {body}" in adapter.read_text()
