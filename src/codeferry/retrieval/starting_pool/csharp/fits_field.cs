static bool FitsField(string text, int width)
{
    return !string.IsNullOrEmpty(text) && text.Length <= width;
}
