using System;

class TicketBooth
{
    private const int Limit = 2;
    private static int _sold = 0;

    public static int Sell(bool refund)
    {
        if (_sold >= Limit) throw new InvalidOperationException("sold out");
        _sold += refund ? -1 : 1;
        return Left();
    }

    private static int Left() => Limit - _sold;
}
