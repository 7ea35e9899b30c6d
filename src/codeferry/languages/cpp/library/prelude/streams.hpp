// Streams in memory, in files and on the console, with their formats.
#pragma once

#include <pivot.hpp>

#include "numbers.hpp"

namespace codeferry::prelude {
using namespace pivot;

class Stream {
public:
    explicit Stream(const string& text) { reset(text); }
    Stream(const string& text, int console) : console(console) { reset(text); }

    static Stream& input() { return standard_input; }
    static Stream& output() { return standard_output; }
    static Stream& errors() { return standard_errors; }

    string text() const { return text_of(content); }
    bool is_good() const { return !has_failed; }
    bool is_at_end() const { return has_ended; }
    bool is_ready() const { return !has_failed && !has_ended; }
    void fail() { has_failed = true; }
    void clear() { has_failed = has_ended = false; }

    void reset(const string& text) {
        resize(content, 0);
        append(content, text);
        position = written = 0;
    }

    Stream& open(const string& name, bool writes, int mode) {
        clear();
        try {
            if (writes) write_file(name, "", (mode & APPEND) != 0);
            else reset(read_file(name));
            path = name;
            console = writes ? FILE_OUT : MEMORY;
        } catch (const std::ios_base::failure&) {
            has_failed = true;
        }
        return *this;
    }

    bool is_open() const { return path != ""; }

    void close() {
        path = "";
        console = MEMORY;
        reset("");
    }

    /// All that has not been read yet.
    string remaining() {
        string text;
        while (peek() >= 0) text += letter(content, position++);
        has_ended = false;
        return text;
    }

    Stream& write(const string& text) {
        if (console == OUTPUT) print(Bytes::decoded(text));
        else if (console == ERRORS) print_error(Bytes::decoded(text));
        else if (has_failed || has_ended) has_failed = true;
        else if (console == FILE_OUT) write_file(path, text, true);
        else store(text);
        return *this;
    }

    Stream& write_text(const string& text) {
        int least = width;
        width = 0;
        return write(alignment == LEFT ? Formats::left(text, least, filler) : Formats::right(text, least, filler));
    }

    Stream& write_whole(long value, int bits) {
        if (radix == 10) return write_signed(std::to_string(value));
        return write_unsigned(static_cast<unsigned long>(bits == 64 ? value : value & ((1L << bits) - 1)));
    }

    Stream& write_unsigned(unsigned long value) {
        string mark = !shows_base || value == 0 || radix == 10 ? "" : radix == 8 ? "0" : "0x";
        return write_numeral(mark + Formats::in_radix(value, radix));
    }

    Stream& write_real(double value) {
        if (notation == FIXED) return write_signed(Formats::fixed(value, precision));
        return write_signed(notation == SCIENTIFIC ? Formats::scientific(value, precision) : Formats::general(value, precision));
    }

    Stream& write_truth(bool value) { return spells_truth ? write_text(value ? "true" : "false") : write_whole(value, 32); }

    Stream& endl() { return write("\n"); }
    Stream& setw(int least) { width = least; return *this; }
    Stream& setfill(char c) { filler = c; return *this; }
    Stream& setprecision(int digits) { precision = digits < 0 ? 6 : digits; return *this; }
    Stream& fixed() { notation = FIXED; return *this; }
    Stream& scientific() { notation = SCIENTIFIC; return *this; }
    Stream& defaultfloat() { notation = GENERAL; return *this; }
    Stream& left() { alignment = LEFT; return *this; }
    Stream& right() { alignment = RIGHT; return *this; }
    Stream& internal() { alignment = INTERNAL; return *this; }
    Stream& dec() { radix = 10; return *this; }
    Stream& hex() { radix = 16; return *this; }
    Stream& oct() { radix = 8; return *this; }
    Stream& boolalpha() { spells_truth = true; return *this; }
    Stream& noboolalpha() { spells_truth = false; return *this; }
    Stream& showpos() { shows_plus = true; return *this; }
    Stream& noshowpos() { shows_plus = false; return *this; }
    Stream& showbase() { shows_base = true; return *this; }
    Stream& noshowbase() { shows_base = false; return *this; }
    Stream& uppercase() { is_upper = true; return *this; }
    Stream& nouppercase() { is_upper = false; return *this; }

    /// The next byte, or -1 at the end.
    int peek() {
        if (position == length(content) && console == INPUT) fetch();
        if (position < length(content)) return static_cast<unsigned char>(letter(content, position));
        has_ended = true;
        return -1;
    }

    int get() {
        int code = has_failed ? -1 : peek();
        if (code < 0) has_failed = true;
        else ++position;
        return code;
    }

    Stream& ignore(long count, int last) {
        for (long skipped = 0; skipped < count && !has_failed && peek() >= 0; ++skipped)
            if (get() == last) break;
        return *this;
    }

    Stream& ws() {
        while (peek() >= 0 && Letters::is_space(letter(content, position))) ++position;
        return *this;
    }

    // A read gives back the `old` value where there is nothing to read.
    string read_word(const string& old) {
        if (!begins()) return old;
        string word;
        while (peek() >= 0 && !Letters::is_space(letter(content, position))) word += letter(content, position++);
        return word;
    }

    char read_letter(char old) { return begins() ? letter(content, position++) : old; }

    long read_long(long old) {
        if (!begins()) return old;
        string numeral = ahead();
        return takes(Numbers::whole_length(numeral, radix)) ? Numbers::parse_long(numeral, radix, false) : 0;
    }

    int read_int(int old) {
        long value = read_long(old);
        if (value >= -2147483648L && value <= 2147483647) return static_cast<int>(value);
        has_failed = true;
        return value < 0 ? -2147483647 - 1 : 2147483647;
    }

    double read_real(double old) {
        if (!begins()) return old;
        string numeral = ahead();
        bool is_word = Letters::is_alpha(Strings::at(numeral, Numbers::after_sign(numeral)));
        return takes(is_word ? 0 : Numbers::real_length(numeral)) ? Numbers::parse_double(numeral, false) : 0;
    }

    string read_line(const string& old, char last) {
        if (!is_ready()) {
            has_failed = true;
            return old;
        }
        string line;
        has_failed = peek() < 0;
        while (peek() >= 0 && letter(content, position++) != last) line += letter(content, position - 1);
        return line;
    }

    /// `scanf` says how many values it read, or -1 if the input ended before any.
    void start_counting() {
        clear();
        count = 0;
    }

    int counted() const { return count == 0 && has_ended ? -1 : count; }

private:
    enum { MEMORY, INPUT, OUTPUT, ERRORS, FILE_OUT };
    enum { APPEND = 1 };
    enum { GENERAL, FIXED, SCIENTIFIC };
    enum { RIGHT, LEFT, INTERNAL };
    static Stream standard_input, standard_output, standard_errors;

    Builder content = new_builder();
    int console = MEMORY, position = 0, written = 0, count = 0;
    int width = 0, precision = 6, radix = 10, notation = GENERAL, alignment = RIGHT;
    string path;
    char filler = ' ';
    bool has_failed = false, has_ended = false;
    bool spells_truth = false, shows_plus = false, shows_base = false, is_upper = false;

    void store(const string& text) {
        if (written == length(content)) append(content, text);
        else pivot::replace(content, written, written + length(text), text);
        written += length(text);
    }

    Stream& write_signed(const string& numeral) { return write_numeral(shows_plus ? Formats::with_sign(numeral, "+") : numeral); }

    Stream& write_numeral(const string& numeral) {
        string shown = is_upper ? upper(numeral) : numeral;
        return write_text(alignment == INTERNAL ? Formats::within(shown, width, filler) : shown);
    }

    /// The console is read a line at a time.
    void fetch() {
        reset("");
        for (int code = read_byte(); code >= 0; code = code == '\n' ? -1 : read_byte())
            append(content, text_of(static_cast<char>(code)));
    }

    bool begins() {
        has_failed = !is_ready() || ws().peek() < 0;
        if (!has_failed) ++count;
        return !has_failed;
    }

    /// What comes before the next white space.
    string ahead() const {
        string word;
        for (int index = position; index < length(content) && !Letters::is_space(letter(content, index)); ++index)
            word += letter(content, index);
        return word;
    }

    bool takes(int characters) {
        position += characters;
        has_failed = characters == 0;
        if (has_failed) --count;
        peek();
        return !has_failed;
    }
};

Stream Stream::standard_input("", 1), Stream::standard_output("", 2), Stream::standard_errors("", 3);

}  // namespace codeferry::prelude
