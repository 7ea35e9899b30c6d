#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

string trimmed(const string& text) {
    size_t first = text.find_first_not_of(" \t"), last = text.find_last_not_of(" \t");
    return first == string::npos ? "" : text.substr(first, last - first + 1);
}

vector<string> fields(const string& line, char mark) {
    vector<string> found;
    stringstream in(line);
    for (string field; getline(in, field, mark);) found.push_back(trimmed(field));
    return found;
}

void replaceAll(string& text, const string& from, const string& to) {
    for (size_t at = 0; (at = text.find(from, at)) != string::npos; at += to.size()) text.replace(at, from.size(), to);
}

int vowels(const char* text) {
    int count = 0;
    while (*text)
        if (strchr("aeiou", *text++)) ++count;
    return count;
}

void shout(char* text) {
    for (char* at = text; *at != '\0'; ++at) *at = toupper(*at);
}

int main() {
    for (const string& field : fields(" a, b ,,c d ", ',')) cout << '[' << field << ']';
    string text = "one fish two fish";
    replaceAll(text, "fish", "cat");
    cout << text << ' ' << vowels(text.c_str()) << ' ' << text.rfind("cat") << ' ' << (text.find('z') == string::npos) << endl;
    text.erase(remove(text.begin(), text.end(), ' '), text.end());
    transform(text.begin(), text.begin() + 3, text.begin(), ::toupper);
    text[4] = '_';
    text.back()++;
    cout << text << ' ' << string(text.rbegin(), text.rend()) << ' ' << int(text[text.size()]) << endl;
    sort(text.begin(), text.end());
    for (char& c : text) c = isupper(c) ? tolower(c) : c;
    text.insert(0, 2, '>').append("!?", 1);
    text.insert(text.begin() + 2, ' ');
    cout << text << (text < "a") << count(text.begin(), text.end(), 'o') << endl;

    char buffer[24] = "mixed";
    strcat(buffer, " Case");
    shout(buffer + 2);
    printf("%s|%-6d|%06.2f|%x|%c|%5s|%e|%+d|%lu\n", buffer, 42, -3.14159, 255u, 'q', "ab", 1234.5, 7, strlen(buffer));
    snprintf(buffer, 5, "%d", 1234567);
    const char* found = strstr(buffer, "3");
    cout << buffer << ' ' << found << ' ' << found - buffer << endl;

    istringstream in("12 3.5e1x word -0x1F");
    int whole = 0, missing = 9;
    double real = 0;
    char letter = 0;
    string word;
    in >> whole >> real >> letter >> word;
    cout << whole << real << letter << word << stoi("-0x1F", nullptr, 16) << bool(in >> missing) << bool(in >> missing) << missing << endl;
    char high = static_cast<char>(200);
    cout << (high < 0) << high + 1 << (high >= 'a') << string("né").size() << " né" << endl;
}
