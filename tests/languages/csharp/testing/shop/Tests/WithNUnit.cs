using System;
using System.Collections.Generic;
using NUnit.Framework;
using Shouldly;

namespace Shop.Tests;

[TestFixture]
public class WithNUnit
{
    static readonly object[] Pairs = { new object[] { 1, 2 }, new TestCaseData(2, 4).SetName("two") };
    int usual;

    static IEnumerable<TestCaseData> Results() { yield return new TestCaseData(5).Returns(10); }

    [OneTimeSetUp]
    public void Start() => usual = 4;

    [TestCaseSource(nameof(Pairs))]
    public void RowsComeFromAField(int amount, int twice) => Till.Twice(amount).ShouldBe(twice);

    [TestCase(3, ExpectedResult = 6), TestCaseSource(nameof(Results))]
    public int RowsSayWhatComesBack(int amount) => Till.Twice(amount);

    [Test]
    public void ValuesAreCombined([Values] Size size, [Range(1, 2)] int count) => Assert.That(Till.Twice(count), Is.GreaterThan((int)size).And.LessThan(5));

    [Test]
    public void ConstraintsHold() => Assert.Multiple(() =>
    {
        Assert.That(Till.Words("a b"), Has.Count.EqualTo(2).And.All.Not.Empty);
        Assert.That(Till.Twice(usual), Is.Not.Zero);
        Assert.That(() => Till.Words(null), Throws.ArgumentNullException.With.Property("ParamName").EqualTo("text"));
        Assert.That(() => Till.Twice(-1), Throws.Exception.TypeOf<ArgumentOutOfRangeException>());
        Assert.Throws(typeof(ArgumentNullException), () => Till.Words(null));
        Should.Throw<ArgumentException>(() => Till.Twice(-1));
    });
}
