using System.Text;

static string MaskDigits(string text)
{
    var masked = new StringBuilder();
    foreach (char c in text)
    {
        if (c >= '0' && c <= '9') masked.Append('#');
        else masked.Append(c);
    }
    return masked.ToString();
}
