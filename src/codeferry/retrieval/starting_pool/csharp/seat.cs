class Seat
{
    private readonly short _row;

    public Seat(short row)
    {
        _row = row;
    }

    public override bool Equals(object other) => other is Seat seat && seat._row == _row;

    public override string ToString() => "Seat " + _row;
}
