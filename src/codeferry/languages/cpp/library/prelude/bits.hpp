// A `bitset` is a text of ones and zeros, with its highest bit first.
#pragma once

#include <pivot.hpp>

#include "numbers.hpp"

namespace codeferry::prelude {
using namespace pivot;

struct Bits {
    static string of(unsigned long value, int size) {
        string digits = Formats::right(Formats::in_radix(value, 2), size, '0');
        return rest(digits, length(digits) - size);
    }

    static string parsed(const string& text, int size) {
        string digits = Strings::substr(text, 0, size);
        if (Strings::find_first_of(digits, "01", 0, false) >= 0) throw std::invalid_argument("not a bit");
        return Formats::right(digits, size, '0');
    }

    static bool test(const string& bits, int index) { return letter(bits, length(bits) - 1 - index) == '1'; }

    static string with_bit(const string& bits, int index, bool value) {
        if (index < 0 || index >= length(bits)) throw std::out_of_range("no such bit");
        return Strings::with_letter(bits, length(bits) - 1 - index, value ? '1' : '0');
    }

    static int count(const string& bits) { return length(replaced(bits, "0", "")); }
};

}  // namespace codeferry::prelude
