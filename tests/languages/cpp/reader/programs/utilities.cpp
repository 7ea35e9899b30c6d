#include <bitset>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <iomanip>
#include <iostream>
#include <map>
#include <numeric>
#include <optional>
#include <sstream>
#include <utility>
#include <variant>
#include <vector>
using namespace std;

using Setting = variant<int, bool, string, vector<int>>;

class Bag {
public:
    void add(int item) { items_.push_back(item); }
    vector<int>::const_iterator begin() const { return items_.begin(); }
    vector<int>::const_iterator end() const { return items_.end(); }

private:
    vector<int> items_;
};

struct Label {
    string text;
    Label(const string& text) : text(text) {}
    Label(string&& text) : text(move(text)) {}
    Label(const vector<int>& numbers) : Label(to_string(numbers.size())) {}
    Label(const vector<string>& words) : Label(words.at(0)) {}
};

struct Countdown {
    struct Step {
        int left;
        int operator*() const { return left; }
        Step& operator++() { return --left, *this; }
        bool operator!=(const Step& other) const { return left != other.left; }
    };
    Step begin() const { return {3}; }
    Step end() const { return {0}; }
};

struct Refused : runtime_error {
    using runtime_error::runtime_error;
};

struct Tag : Label {
    using Label::Label;
};

int twice(function<int()> next) { return next() + next(); }

int main() {
    map<string, Setting> settings{{"a", 1}, {"b", true}, {"c", "text"}, {"d", vector<int>{1}}};
    auto saved = settings;
    get<vector<int>>(settings["d"]).push_back(2);
    cout << holds_alternative<int>(settings["b"]) << get<int>(settings["a"]) << get<string>(settings["c"]) << (saved == settings)
         << (settings["a"] == settings["b"]) << (optional<char>() == 'x') << '\n';

    auto counter = [last = 0]() mutable { return ++last; };
    counter();
    auto other = counter;
    counter();
    int sum = twice(counter);
    cout << other() << ' ' << sum << ' ' << counter() << '\n';

    optional<string> absent;
    if (!absent) absent = "given";
    cout << *absent;

    Bag bag;
    bag.add(4);
    bag.add(6);
    for (int item : bag) cout << item;
    cout << accumulate(bag.begin(), bag.end(), 0) << Label(string("x")).text << Label(vector<int>(3)).text << Label(vector<string>{"w"}).text << '\n';

    for (int left : Countdown()) cout << left << exchange(sum, left);
    cout << Refused("why"s).what() << Tag(vector<int>(2)).text << '\n';

    bitset<8> bits("101");
    bits.set(7);
    srand(42);
    int first = rand();
    cout << bits << ' ' << bits.to_ulong() << ' ' << bits.count() << ' ' << first << ' ' << rand() % 100 << '\n';

    tm moment = {};
    istringstream in("2024-02-28 23:59");
    in >> get_time(&moment, "%Y-%m-%d %H:%M");
    tm before = moment;
    moment.tm_mday += 2;
    time_t seconds = timegm(&moment);
    auto span = chrono::minutes(2) + chrono::seconds(30);
    cout << put_time(gmtime(&seconds), "%a %F %T %j") << ' ' << before.tm_mday << in.fail() << ' ' << span.count()
         << chrono::duration_cast<chrono::minutes>(span).count() << '\n';
}
