static string Describe(string name, int count, bool open)
{
    // The sign counts towards the width.
    string digits = count.ToString(count < 0 ? "D2" : "D3");
    return $"{name ?? "null"}: {digits} {(open ? "true" : "false")}";
}
