#include <vector>

int average_score(const std::vector<int>& scores) {
    long long total = 0;
    for (int score : scores) {
        total += score;
    }
    return scores.empty() ? 0 : static_cast<int>(total / std::ssize(scores));
}
