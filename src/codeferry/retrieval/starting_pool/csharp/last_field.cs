using System.Linq;

static string LastField(string row)
{
    var fields = row.Split(',').ToList();
    // Trailing empty fields are dropped, unless nothing was split.
    while (row != "" && fields.Count > 0 && fields[fields.Count - 1] == "")
    {
        fields.RemoveAt(fields.Count - 1);
    }
    return fields.Count > 0 ? fields[fields.Count - 1] : "none";
}
