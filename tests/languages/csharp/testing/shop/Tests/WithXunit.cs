using System;
using System.Collections;
using System.Collections.Generic;
using System.Threading.Tasks;
using FluentAssertions;
using Moq;
using Xunit;
using Xunit.Abstractions;

namespace Shop.Tests;

public class Amounts : IEnumerable<object[]>
{
    public int Usual = 4;

    public IEnumerator<object[]> GetEnumerator() { yield return new object[] { 3, 6 }; }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

public class WithXunit : IClassFixture<Amounts>
{
    readonly ITestOutputHelper log;
    readonly Amounts amounts;
    readonly Mock<IPrices> prices = new Mock<IPrices>();

    public WithXunit(ITestOutputHelper log, Amounts amounts) => (this.log, this.amounts) = (log, amounts);

    public static TheoryData<int, int> Doubles => new() { { 1, 2 }, { 2, 4 } };

    [Theory, MemberData(nameof(Doubles)), ClassData(typeof(Amounts)), InlineData(0, 0)]
    public void RowsComeFromEverywhere(int amount, int expectedResult) =>
        Assert.Equal(expectedResult, Till.Twice(amount));

    [Fact]
    public void FixturesAreMade()
    {
        log.WriteLine("starting");
        Assert.Equal(8, Till.Twice(amounts.Usual));
        Assert.Collection(Till.Words("a b"), first => Assert.Equal("a", first), second => Assert.Equal("b", second));
        Assert.Equal("a", Assert.Single(Till.Words("a")));
        Assert.Equal(new[] { "a", "b" }, Till.Words("a b"));
    }

    [Fact]
    public void ErrorsNameTheirParameter()
    {
        Assert.Throws<ArgumentNullException>("text", () => Till.Words(null));
        var error = Record.Exception(() => Till.Twice(-1));
        Assert.Equal("amount", Assert.IsType<ArgumentOutOfRangeException>(error).ParamName);
        FluentActions.Invoking(() => Till.Words(null)).Should().Throw<ArgumentException>().WithParameterName("text");
    }

    [Fact]
    public async Task DoublesAnswerAndCount()
    {
        var notes = new List<string>();
        prices.Setup(each => each.Of("pen", It.IsAny<int>())).Returns<string, int>((item, count) => item.Length * count);
        prices.Setup(each => each.Of(It.IsNotNull<string>(), It.Is<int>(count => count > 9))).Throws(new InvalidOperationException());
        prices.Setup(each => each.Note(It.IsAny<string>())).Callback<string>(notes.Add);
        prices.Setup(each => each.FeeAsync()).ReturnsAsync(1);
        prices.SetupSequence(each => each.Currency).Returns("p").Returns("c");
        var till = new Till(prices.Object);
        Assert.Equal("7p", await till.BillAsync("pen", 2));
        Assert.Equal("1c", await till.BillAsync("ink", 2));
        await Assert.ThrowsAsync<InvalidOperationException>(() => till.BillAsync("pen", 10));
        prices.Verify(each => each.Note("pen"), Times.Exactly(2));
        prices.Verify(each => each.Note("cup"), Times.Never);
        notes.Should().Equal("pen", "ink", "pen");
    }
}
