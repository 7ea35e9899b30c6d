#include <string>
#include <vector>

std::vector<int> count_letters(const std::string& text) {
    std::vector<int> counts(26);
    for (std::size_t i = 0; i < text.size(); i++) {
        char c = text[i];
        if (c >= 'a' && c <= 'z') counts[c - 'a']++;
    }
    return counts;
}
