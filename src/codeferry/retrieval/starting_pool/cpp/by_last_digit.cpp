#include <algorithm>
#include <iterator>
#include <vector>

std::vector<int> by_last_digit(const std::vector<int>& numbers) {
    std::vector<int> kept;
    std::copy_if(numbers.begin(), numbers.end(), std::back_inserter(kept), [](int n) { return n > 0; });
    std::stable_sort(kept.begin(), kept.end(), [](int a, int b) { return a % 10 > b % 10; });
    return kept;
}
