using System;
using Microsoft.VisualStudio.TestTools.UnitTesting;

namespace Shop.Tests;

[TestClass]
public class WithMSTest
{
    string text;

    [TestInitialize]
    public void Start() => text = "a b";

    [DataTestMethod, DataRow(1, 2), DataRow(2, 4)]
    public void RowsAreRun(int amount, int twice) => Assert.AreEqual(twice, Till.Twice(amount));

    [TestMethod]
    public void CollectionsAreCompared()
    {
        CollectionAssert.AreEqual(new[] { "a", "b" }, Till.Words(text));
        StringAssert.StartsWith(text, "a");
        Assert.HasCount(2, Till.Words(text));
        Assert.Contains("b", Till.Words(text));
        Assert.Contains("b", text);
        Assert.IsLessThan(3, Till.Twice(1));
    }

    [TestMethod, ExpectedException(typeof(ArgumentNullException))]
    public void AnErrorIsExpected() => Till.Words(null);
}
