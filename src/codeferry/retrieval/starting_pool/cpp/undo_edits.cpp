#include <stack>
#include <vector>

int undo_edits(const std::vector<int>& edits) {
    std::stack<int> kept;
    for (int edit : edits) {
        if (edit >= 0) kept.push(edit);
        else if (!kept.empty()) kept.pop();
    }
    return kept.empty() ? -1 : kept.top();
}
