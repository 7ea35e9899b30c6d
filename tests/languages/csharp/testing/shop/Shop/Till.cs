using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Shop;

public enum Size { Small, Large }

public interface IPrices
{
    string Currency { get; }

    int Of(string item, int count);

    void Note(string text);

    Task<int> FeeAsync();
}

public class Till(IPrices prices)
{
    public static int Twice(int amount) => amount < 0 ? throw new ArgumentOutOfRangeException(nameof(amount)) : 2 * amount;

    public static List<string> Words(string text) => [.. (text ?? throw new ArgumentNullException(nameof(text))).Split(' ')];

    public async Task<string> BillAsync(string item, int count)
    {
        prices.Note(item);
        return prices.Of(item, count) + await prices.FeeAsync() + prices.Currency;
    }
}
