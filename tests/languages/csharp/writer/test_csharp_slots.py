import pytest

from codeferry.records.cases import Script, Step
from codeferry.records.code import Project
from codeferry.records.values import Handle

TILL = """package com.acme.shop;
public class Till {
    public enum Coin { SMALL(2), LARGE(10); final int worth; Coin(int worth) { this.worth = worth; } }
    private int fee = 2;
    private int start = fee * 4;
    private String owner;
    public Till() { }
    /** Who runs it, or null if nobody does. */
    public String getOwner() { return owner; }
    public int total(int count) { return start + count * fee; }
    public static String last() { return Coin.values()[1].name(); }
}"""
MADE, TOTAL = "com.acme.shop.Till.<init>()", "com.acme.shop.Till.total(int)"
REPLIES = {
    "as asked": "public int Total(int count)\n{\n    return _start + count * _fee;\n}",
    "in a class": "using System.Linq;\nclass Solution {\n int total(int n) => new[] { 14 }.First();\n}",
    "as an expression": "long TotalFor(long n) => 8 + n * 2;",
    "with a helper": "static int Fee(int n) => 2 * n;\nint Total(int n) { return 8 + Fee(n); }",
    "only a body": "return 8 + count * 2;",
}


@pytest.fixture(scope="module")
def till(into_csharp):
    return into_csharp(Project("shop", {"com/acme/shop/Till.java": TILL}))


@pytest.fixture
def result(till, csharp_driver):
    def result(function, code, *steps):
        project = till.skeleton.build(till.drafts | {function: till.skeleton.adopt(function, code)})
        assert csharp_driver.load(project, till.program, till.skeleton.symbols, probes=False) == []
        steps = steps or (Step(MADE), Step(TOTAL, (3,), receiver=Handle(0)))
        return csharp_driver.run([Script(steps)])[0].outcomes[-1].returned

    return result


@pytest.mark.parametrize("reply", REPLIES)
def test_code_is_fitted_into_its_slot(result, reply):
    assert result(TOTAL, REPLIES[reply]) == 14


def test_an_adopted_constructor_still_runs_the_initialisers_that_see_the_object(result):
    assert result(MADE, "public Till() { }") == 14


def test_an_adopted_enum_member_still_has_its_name_and_place(result):
    code = "public static readonly Coin Large = new(10);"
    assert result("com.acme.shop.Till.Coin.LARGE.<init>", code, Step("com.acme.shop.Till.last()")) == "LARGE"


def test_a_plain_getter_is_a_documented_nullable_property(till):
    code = till.skeleton.assemble(till.drafts, []).project.sources["src/Acme.Shop/Till.cs"]
    assert "namespace Acme.Shop;" in code
    assert (
        "/// <summary>Who runs it, or null if nobody does.</summary>\n    public string? Owner => _owner;"
        in code
    )
