import pytest

from codeferry.config.settings import Settings
from codeferry.languages.java.reader.layout import find_project, resources_of
from codeferry.pivot.declarations import Role
from codeferry.records.errors import CannotRunError

POM = '<project xmlns="http://maven.apache.org/POM/4.0.0">{}</project>'


@pytest.fixture
def find(tmp_path):
    def find(files, **settings):
        for path, content in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        return find_project(tmp_path, Settings(**settings))

    return find


def test_modules_are_sorted_into_sources_tests_and_resources(find):
    project = find(
        {
            "pom.xml": POM.format(""),
            "core/pom.xml": POM.format(""),
            "core/src/main/java/a/build/A.java": "",
            "core/src/main/java/module-info.java": "",
            "core/src/main/resources/a/words.txt": "",
            "core/src/test/java/a/ATest.java": "",
            "core/src/test/resources/Sample.java": "",
            "core/target/generated/G.java": "",
        }
    )
    assert list(project.sources) == ["core/src/main/java/a/build/A.java"]
    assert list(project.tests) == ["core/src/test/java/a/ATest.java"]
    assert [(each.name, each.role) for each in resources_of(project)] == [
        ("a/words.txt", Role.SOURCE),
        ("Sample.java", Role.TEST),
    ]


@pytest.mark.parametrize(
    "build",
    [
        {
            "pom.xml": POM.format(
                "<build><sourceDirectory>${basedir}/code</sourceDirectory>"
                "<testSourceDirectory>checks</testSourceDirectory></build>"
            )
        },
        {"build.gradle": "sourceSets { main { java { srcDirs = ['code'] } }\n test.java.srcDir 'checks' }"},
    ],
)
def test_a_build_may_name_its_own_folders(find, build, caplog):
    project = find(build | {"code/A.java": "", "checks/B.java": "", "docs/C.java": ""})
    assert (list(project.sources), list(project.tests)) == (["code/A.java"], ["checks/B.java"])
    assert "docs/C.java" in caplog.text


def test_a_plain_folder_has_tests_by_place_or_by_import(find):
    project = find(
        {
            "src/a/test/Probe.java": "package a.test;",
            "src/a/ATest.java": "package a;\nimport org.junit.Test;",
            "test/a/Helper.java": "package a;",
            "lib/dependency.jar": b"jar",
        }
    )
    assert list(project.sources) == ["src/a/test/Probe.java"]
    assert list(project.tests) == ["src/a/ATest.java", "test/a/Helper.java"]
    assert project.libraries == {"lib/dependency.jar": b"jar"}


def test_a_module_inherits_its_encoding(find):
    encoding = (
        "<properties><project.build.sourceEncoding>ISO-8859-1</project.build.sourceEncoding></properties>"
    )
    files = {"pom.xml": POM.format(encoding), "m/pom.xml": POM.format(""), "m/src/main/java/A.java": b"\xe9"}
    assert find(files).sources == {"m/src/main/java/A.java": "é"}
    assert find(files, encoding="cp437").sources == {"m/src/main/java/A.java": "Θ"}


def test_a_project_without_sources_is_refused(find):
    with pytest.raises(CannotRunError, match="no Java sources"):
        find({"A.java": ""}, exclude=("A.*",))


def test_a_module_that_only_supports_tests_counts_as_tests(find):
    project = find(
        {
            "core/pom.xml": POM.format(""),
            "core/src/main/java/A.java": "",
            "kit/pom.xml": POM.format(""),
            "kit/src/main/java/Cases.java": "import org.junit.Test;",
            "kit/src/main/java/Samples.java": "",
        }
    )
    assert list(project.sources) == ["core/src/main/java/A.java"]


def test_further_source_sets_of_tests_count_as_tests(find):
    project = find({"build.gradle": "", "src/main/java/A.java": "", "src/intTest/java/B.java": ""})
    assert (list(project.sources), list(project.tests)) == (
        ["src/main/java/A.java"],
        ["src/intTest/java/B.java"],
    )
