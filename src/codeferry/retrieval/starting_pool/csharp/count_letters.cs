static int[] CountLetters(string text)
{
    int[] counts = new int[26];
    for (int i = 0; i < text.Length; i++)
    {
        char c = text[i];
        if (c >= 'a' && c <= 'z') counts[c - 'a']++;
    }
    return counts;
}
