using System.Linq;

static string SettingValue(string line)
{
    int at = line.IndexOf('=');
    if (at == -1 || line.StartsWith('#')) return null;
    // Trimming removes control characters and the space, and no other white space.
    char[] blanks = Enumerable.Range(0, 33).Select(code => (char)code).ToArray();
    return line.Substring(at + 1).Trim(blanks);
}
