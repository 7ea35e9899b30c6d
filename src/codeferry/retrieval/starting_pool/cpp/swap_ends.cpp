#include <utility>
#include <vector>

std::vector<int> swap_ends(std::vector<int>& cards) {
    std::vector<int> before = cards;
    for (int i = 0, j = static_cast<int>(cards.size()) - 1; i < j; i += 2, j--) {
        std::swap(cards[i], cards[j]);
    }
    return before;
}
