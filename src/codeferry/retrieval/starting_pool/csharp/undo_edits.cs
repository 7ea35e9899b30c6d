using System.Collections.Generic;

static int UndoEdits(int[] edits)
{
    var kept = new Stack<int>();
    foreach (int edit in edits)
    {
        if (edit >= 0) kept.Push(edit);
        else if (kept.Count > 0) kept.Pop();
    }
    return kept.Count == 0 ? -1 : kept.Peek();
}
