using System;

class Tank
{
    private readonly int _capacity;
    private int _level;

    public Tank(int capacity)
    {
        _capacity = Math.Max(capacity, 0);
    }

    public bool Pour(int amount)
    {
        if (amount < 0 || amount > _capacity - _level) return false;
        _level += amount;
        return true;
    }
}
