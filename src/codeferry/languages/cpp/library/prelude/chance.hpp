// Random numbers, in the sequences that the GNU libraries give for a seed.
#pragma once

#include <pivot.hpp>

namespace codeferry::prelude {
using namespace pivot;

/// `rand`: each number adds two of the 31 before it.
struct Chance {
    static inline std::vector<long> recent;

    static void seed(unsigned start) {
        recent.clear();
        recent.push_back(start == 0 ? 1 : static_cast<int>(start));
        for (int index = 1; index < 31; ++index) recent.push_back((recent[index - 1] * 16807 % 2147483647 + 2147483647) % 2147483647);
        for (int index = 0; index < 3; ++index) keep(recent[0]);
        for (int index = 0; index < 310; ++index) next();
    }

    static int next() {
        if (recent.empty()) seed(1);
        long value = (recent[0] + recent[28]) & 0xFFFFFFFF;
        keep(value);
        return static_cast<int>(value >> 1);
    }

    static void keep(long value) {
        recent.push_back(value);
        recent.erase(recent.begin());
    }
};

/// `mt19937`, or without a seed the machine's own source of chance.
class Twister {
public:
    Twister() {}
    explicit Twister(long start) { seed(start); }

    Twister copy() const {
        Twister made = copy_of(*this);
        made.words = words;
        return made;
    }

    void seed(long start) {
        words.clear();
        words.push_back(start & 0xFFFFFFFF);
        for (int index = 1; index < 624; ++index)
            words.push_back((1812433253 * (words[index - 1] ^ words[index - 1] >> 30) + index) & 0xFFFFFFFF);
        at = 0;
    }

    long next() {
        if (words.empty()) return static_cast<long>(chance() * 4294967296.0);
        long joined = (words[at] & 0x80000000) | (words[(at + 1) % 624] & 0x7FFFFFFF);
        long word = words[at] = words[(at + 397) % 624] ^ joined >> 1 ^ (joined & 1) * 0x9908B0DF;
        at = (at + 1) % 624;
        word ^= word >> 11;
        word ^= word << 7 & 0x9D2C5680;
        word ^= word << 15 & 0xEFC60000;
        return word ^ word >> 18;
    }

    /// A number from zero to `most`, each as likely as the others.
    unsigned long up_to(unsigned long most) {
        while (most > 0xFFFFFFFF) {
            unsigned long high = up_to(most >> 32) << 32;
            unsigned long value = high + next();
            if (value <= most) return value;
        }
        unsigned long count = most + 1, product = next() * count;
        while ((product & 0xFFFFFFFF) < 0x100000000UL % count) product = next() * count;
        return product >> 32;
    }

    long between(long least, long most) {
        return static_cast<long>(least + up_to(static_cast<unsigned long>(most) - least));
    }

    double between_reals(double least, double most) {
        double low = next();
        return (low + next() * 4294967296.0) / 18446744073709551616.0 * (most - least) + least;
    }

private:
    std::vector<long> words;
    int at = 0;
};

}  // namespace codeferry::prelude
