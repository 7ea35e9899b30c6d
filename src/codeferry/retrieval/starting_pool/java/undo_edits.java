static int undoEdits(int[] edits) {
    Stack<Integer> kept = new Stack<>();
    for (int edit : edits) {
        if (edit >= 0) kept.push(edit);
        else if (!kept.empty()) kept.pop();
    }
    return kept.empty() ? -1 : kept.peek();
}
