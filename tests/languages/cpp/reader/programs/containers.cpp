#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <iostream>
#include <map>
#include <numeric>
#include <optional>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>
using namespace std;

template <typename Items>
void show(const Items& items) {
    for (const auto& item : items) cout << item << ' ';
    cout << '\n';
}

int sum(const int* items, int count) { return count == 0 ? 0 : *items + sum(items + 1, count - 1); }

void twice(int* items, int count) {
    for (int* end = items + count; items != end; ++items) *items *= 2;
}

template <typename Iterator>
int total(Iterator first, Iterator last) {
    int made = 0;
    for (Iterator at = first; at != last; ++at) made += *at;
    return made * 10 + (last - first);
}

vector<int>::const_iterator after(const vector<int>& items, int count) { return items.begin() + count; }

optional<int> position(const vector<int>& items, int sought) {
    auto found = find(items.begin(), items.end(), sought);
    if (found == items.end()) return nullopt;
    return found - items.begin();
}

tuple<int, string, double> triple() { return {1, "two", 3.5}; }

int main() {
    vector<int> items{5, 3, 8, 3, 1};
    vector<vector<int>> grid(2, vector<int>(2, 7)), copy = grid;
    grid[0][1]++;
    cout << grid[0][1] << grid[1][1] << copy[0][1] << (grid == copy) << (copy < grid) << '\n';
    sort(items.rbegin(), items.rend());
    items.erase(unique(items.begin(), items.end()), items.end());
    for (auto at = items.begin(); at != items.end();) at = *at == 5 ? items.erase(at) : at + 1;
    items.insert(items.begin() + 1, {9, 4});
    show(items);
    cout << *max_element(items.begin(), items.end()) << accumulate(items.begin() + 1, items.end(), 0.5) << position(items, 4).value_or(-1)
         << position(items, 99).has_value() << '\n';
    for (size_t left = items.size() - 1; left < items.size(); --left) cout << items[left];
    vector<int> none;
    cout << ' ' << (0 < none.size() - 1) << '\n';

    int plain[5] = {1, 2, 3}, table[3][4];
    memset(table, -1, sizeof table);
    twice(plain + 1, 2);
    sort(plain, plain + 5, greater<int>());
    show(plain);
    cout << sum(plain, 5) << table[2][3] << lower_bound(plain, plain + 5, 2, greater<int>()) - plain << '\n';
    cout << total(plain + 1, plain + 3) << total(items.rbegin(), items.rend() - 1) << *after(items, 2) << '\n';
    array<int, 3> digits{1, 2, 3}, before = digits;
    next_permutation(digits.begin(), digits.end());
    show(digits);
    show(before);

    map<string, vector<int>> groups;
    groups["b"].push_back(2);
    groups["a"] = {1};
    auto saved = groups;
    groups["a"].push_back(5);
    for (auto at = groups.begin(); at != groups.end(); ++at) cout << at->first << at->second.size() << saved.at(at->first).size();
    map<int, int> counts{{3, 1}, {1, 2}, {7, 0}, {3, 9}};
    for (auto& [key, count] : counts) count += key;
    for (auto at = counts.begin(); at != counts.end();)
        if (at->second == 4) at = counts.erase(at);
        else ++at;
    auto found = counts.lower_bound(2);
    found->second--;
    cout << ' ' << found->second << counts.rbegin()->first << prev(counts.end())->first << counts.count(3) << counts.insert({1, 0}).second << '\n';
    unordered_map<string, int> ages{{"x", 4}, {"y", 6}};
    cout << max_element(ages.begin(), ages.end(), [](auto& a, auto& b) { return a.second < b.second; })->first << '\n';

    set<pair<int, string>> ranked{{2, "b"}, {1, "z"}, {2, "a"}};
    ranked.erase(ranked.begin());
    for (auto [rank, name] : ranked) cout << rank << name;
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> nearest;
    priority_queue<int> largest(items.begin(), items.end());
    nearest.emplace(4, 1);
    nearest.push({4, 0});
    stack<char> pile;
    queue<int> line;
    deque<int> ends{2};
    pile.push('p'), line.push(1), line.push(2), line.pop(), ends.push_front(1);
    cout << nearest.top().second << largest.top() << pile.top() << line.front() << ends[0] << '\n';

    auto [whole, name, real] = triple();
    tie(whole, ignore, real) = make_tuple(9, string(), real * 2);
    vector<pair<string, int>> pairs{{"b", 1}, {"a", 1}, {"c", 0}};
    pairs[2].second += 5;
    sort(pairs.begin(), pairs.end(), [](const auto& a, const auto& b) { return a.second != b.second ? a.second > b.second : a.first < b.first; });
    swap(pairs[0], pairs[1]);
    cout << whole << name << real << pairs[0].first << pairs[1].first << get<1>(triple()) << '\n';
}
