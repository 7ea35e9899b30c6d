from codeferry.records.code import Project

ACCOUNT = """
public interface IRates { int Of(string currency); }
public class Account {
    public int Balance { get; private set; }
    public int Deposit(int amount) => Balance += Checked(amount);
    public int In(string currency, IRates rates) => Balance * rates.Of(currency);
    static int Checked(int amount) => amount < 0 ? throw new ArgumentException("negative") : amount;
}"""
XUNIT = """using Xunit; using Moq; using FluentAssertions;
public class X {
    readonly Account account = new();
    public static IEnumerable<object[]> Amounts => new[] { new object[] { 2 } };
    [Theory, InlineData(1), InlineData(-3), MemberData(nameof(Amounts))]
    public void Deposits(int amount) => Assert.Equal(amount, account.Deposit(amount));
    [Fact] public void Refuses() => account.Invoking(a => a.Deposit(-1)).Should().Throw<ArgumentException>();
    [Fact] public void Converts() {
        var rates = new Mock<IRates>();
        rates.Setup(r => r.Of(It.IsAny<string>())).Returns(3);
        account.Deposit(2);
        account.In("EUR", rates.Object).Should().Be(6);
        rates.Verify(r => r.Of("EUR"), Times.Once);
    }
    [Fact] public void Differs() => new[] { 1, 2 }.Should().Equal(2, 1);
    [Fact] public void Unbuilt() => Absent();
    [Fact(Skip = "later")] public void Later() {}
}"""
NUNIT = """using NUnit.Framework;
public class N {
    Account account;
    [SetUp] public void Open() => account = new();
    [TestCase(4, ExpectedResult = 4), TestCase(4, ExpectedResult = 5)]
    public long Deposits(int amount) => account.Deposit(amount);
    [Test] public void Constraints() {
        Assert.That(new[] { 1, 2 }, Has.Length.EqualTo(2).And.Contain(2));
        Assert.That(0.30001, Is.EqualTo(0.3).Within(0.001));
        Assert.That(() => account.Deposit(-1), Throws.ArgumentException.With.Message.EqualTo("negative"));
    }
    [Test] public void Differs() => Assert.That(account.Balance, Is.Not.Zero);
}"""
BUILD = b"<Project><PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>"


def test_xunit_and_nunit_tests_are_run_and_their_calls_recorded(load):
    tests = {"test/X.cs": XUNIT, "test/N.cs": NUNIT}
    loaded = load(Project("bank", {"src/Account.cs": ACCOUNT}, tests, {"src/Bank.csproj": BUILD}))
    run = loaded.driver.test()
    assert {each.name: each.result for each in run.results} == {
        "X.Deposits[1]": "passed",
        "X.Deposits[2]": "failed",
        "X.Deposits[3]": "passed",
        "X.Refuses": "passed",
        "X.Converts": "passed",
        "X.Differs": "failed",
        "X.Unbuilt": "failed",
        "X.Later": "skipped",
        "N.Deposits[1]": "passed",
        "N.Deposits[2]": "failed",
        "N.Constraints": "passed",
        "N.Differs": "failed",
    }
    amounts = {script.steps[0].arguments[0] for script in run.scripts[loaded.id("Checked")]}
    assert amounts == {-3, -1, 1, 2, 4}
