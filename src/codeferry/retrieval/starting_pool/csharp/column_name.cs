using System;

static string ColumnName(int column)
{
    if (column < 0)
    {
        throw new ArgumentException("negative column: " + column);
    }
    string name = "";
    do
    {
        name = (char)('A' + column % 26) + name;
        column = column / 26 - 1;
    } while (column >= 0);
    return name;
}
