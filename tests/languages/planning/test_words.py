import pytest

from codeferry.languages.planning.words import Scope, pascal_case, snake_case


@pytest.mark.parametrize(
    ("name", "snake"),
    [
        ("parseHTTPHeader", "parse_http_header"),
        ("getURLs", "get_urls"),
        ("utf8Text", "utf8_text"),
        ("a$b", "a_b"),
        ("_1", "v1"),
    ],
)
def test_names_are_split_where_a_reader_would(name, snake):
    assert snake_case(name) == snake


def test_pascal_case_keeps_abbreviations():
    assert pascal_case("metric_LCS") == "MetricLCS"


def test_a_scope_gives_no_name_twice():
    scope = Scope(["max"])
    assert [scope.claim("max", "most") for _ in range(3)] == ["most", "max_", "max_2"]
