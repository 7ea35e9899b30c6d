#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <mutex>
#include <random>
#include <regex>
#include <sstream>
using namespace std;

int sumOf(const unsigned char* bytes, size_t count) { return count ? bytes[0] + sumOf(bytes + 1, count - 1) : 0; }

int main() {
    string text = "Ann=12, bob=, CY=7";
    regex setting("([[:alpha:]]+)=(\\d+)?"), comma(",\\s*");
    smatch found;
    if (regex_search(text, found, setting)) cout << found[1] << stoi(found[2]) << found.suffix().length() << found[2].matched;
    for (sregex_iterator at(text.begin(), text.end(), setting), end; at != end; ++at) cout << ' ' << at->position() << at->str(2);
    vector<string> parts(sregex_token_iterator(text.begin(), text.end(), comma, -1), sregex_token_iterator());
    cout << parts[1] << regex_replace(text, setting, "<$&$$$1>") << regex_match("ab\n", regex("AB$\\s*", regex::icase)) << '\n';

    mt19937 engine(7);
    uniform_int_distribution<int> die(1, 6);
    uniform_int_distribution<long> wide(-5000000000, 5000000000);
    uniform_real_distribution<double> share(0, 2);
    cout << engine() << ' ' << die(engine) << die(engine) << ' ' << wide(engine) << ' ' << share(engine) << '\n';

    mutex guard;
    lock_guard<mutex> lock(guard);
    ofstream("notes.txt") << "one 1\n";
    ofstream more("notes.txt", ios::out | ios::app);
    more << "two " << 2 << endl;
    more.close();
    ifstream in("notes.txt"), missing("absent.txt");
    string line;
    getline(in, line);
    stringstream rest;
    rest << in.rdbuf();
    int* squares = (int*)malloc(3 * sizeof(int));
    squares[2] = 4;
    cout << line << '|' << rest.str() << !missing << remove("notes.txt") << squares[2]
         << sumOf(reinterpret_cast<const unsigned char*>(text.c_str()), 3) << '\n';
    free(squares);
}
