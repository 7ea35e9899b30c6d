// Compiles a regular expression in Java's dialect, of which std::regex lacks named groups, lookbehind and flags.
class PatternCompiler {
public:
    using Test = std::function<bool(char32_t)>;
    enum Flag {
        kIgnoreCase = 2, kComments = 4, kMultiline = 8, kLiteral = 16, kDotAll = 32, kUnicodeCase = 64, kUnicode = 256
    };

    // `operand` is a distance to jump, a slot, a group's number, or the letter of an anchor.
    struct Step {
        enum Kind { kTest, kFork, kForkFirst, kJump, kSave, kProgress, kAnchor, kGroup, kAhead, kBehind, kAtomic } kind;
        int operand = 0;
        Test test = {};
        std::vector<Step> inner = {};
    };
    using Steps = std::vector<Step>;

    Steps steps;
    int group_count = 0;
    int loop_count = 0;
    std::map<std::string, int> group_names;

    PatternCompiler(const std::string& source, int flags)
            : source_(code_points(flags & kLiteral ? "\\Q" + source : source)), flags_(flags) {
        steps = alternatives();
        expect(at_ == source_.size());
    }

    static bool is_word(char32_t code) { return code == '_' || is_letter_or_digit(code); }

    static bool ends_line(char32_t code) {
        return code == '\n' || code == '\r' || code == 0x85 || (code | 1) == 0x2029;
    }

private:
    static void expect(bool is_valid) {
        if (!is_valid) {
            throw PatternError("the pattern is not valid");
        }
    }

    static Steps& extended(Steps& steps, const Steps& more) {
        steps.insert(steps.end(), more.begin(), more.end());
        return steps;
    }

    static int span(const Steps& steps) { return static_cast<int>(steps.size()); }

    static Test among(std::u16string members) {
        return [=](char32_t code) { return code < 0x80 && members.find(code) != members.npos; };
    }

    static Test either(Test first, Test second) { return [=](char32_t code) { return first(code) || second(code); }; }
    static Test both(Test first, Test second) { return [=](char32_t code) { return first(code) && second(code); }; }
    static Test negated(Test test) { return [=](char32_t code) { return !test(code); }; }

    int peek() {
        while (flags_ & kComments && at_ < source_.size() && (is_whitespace(source_[at_]) || source_[at_] == '#')) {
            at_ = source_[at_] != '#' ? at_ + 1
                    : std::find(source_.begin() + at_, source_.end(), '\n') - source_.begin();
        }
        return at_ < source_.size() ? source_[at_] : -1;
    }

    int take() { return expect(at_ < source_.size()), source_[at_++]; }
    bool accept(int code) { return peek() == code && ++at_; }

    bool follows(int first, int second) {
        return at_ + 1 < source_.size() && source_[at_] == first && source_[at_ + 1] == second;
    }

    std::string take_until(int end) {
        std::string text;
        while (!accept(end)) {
            append_code(text, take());
        }
        return text;
    }

    int number(int radix, int most_digits) {
        int value = 0;
        expect(digit_value(peek(), radix) >= 0);
        while (most_digits-- > 0 && digit_value(peek(), radix) >= 0) {
            value = value * radix + digit_value(take(), radix);
        }
        return value;
    }

    Steps alternatives() {
        Steps first;
        while (peek() >= 0 && peek() != '|' && peek() != ')') {
            extended(first, repeated(atom(first)));
        }
        if (!accept('|')) {
            return first;
        }
        Steps rest = alternatives();
        Steps choice{{Step::kFork, span(first) + 2}};
        return extended(extended(extended(choice, first), {{Step::kJump, span(rest) + 1}}), rest);
    }

    Steps repeated(Steps body) {
        int sign = peek();
        if (sign != '*' && sign != '+' && sign != '?' && sign != '{') {
            return body;
        }
        int least = take() == '{' ? number(10, 4) : sign == '+';
        int most = sign != '{' ? (sign == '?' ? 1 : -1) : !accept(',') ? least : peek() == '}' ? -1 : number(10, 4);
        expect((sign != '{' || accept('}')) && (most < 0 || least <= most));
        auto fork = accept('?') ? Step::kForkFirst : Step::kFork;
        Steps steps;
        for (int count = 0; count < std::max(least, most); ++count) {
            extended(count < least ? steps : extended(steps, {{fork, (most - count) * (span(body) + 1)}}), body);
        }
        if (most < 0) {
            int slot = -++loop_count;
            extended(extended(steps, {{fork, span(body) + 4}, {Step::kSave, slot}}), body);
            extended(steps, {{Step::kProgress, slot}, {Step::kJump, -span(body) - 3}});
        }
        return fork == Step::kFork && accept('+') ? Steps{{Step::kAtomic, 1, {}, steps}} : steps;
    }

    // All but the last character of a quotation go to `before`, since only that one can be repeated.
    Steps atom(Steps& before) {
        int code = take();
        expect(code != '*' && code != '+' && code != '?' && code != '{');
        if (code == '(') {
            return group();
        }
        if (code == '^' || code == '$') {
            return {{Step::kAnchor, flags_ & kMultiline ? code : code == '^' ? 'A' : 'Z'}};
        }
        if (code == '.') {
            return {{Step::kTest, 0, [all = flags_ & kDotAll](char32_t each) { return all || !ends_line(each); }}};
        }
        int next = code == '\\' && at_ < source_.size() ? source_[at_] : 0;
        if (among(u"AZzbB")(next)) {
            return {{Step::kAnchor, take()}};
        }
        if (among(u"123456789")(next) || next == 'k') {
            return {{Step::kGroup, take() != 'k' ? next - '0' : (expect(accept('<')), group_names[take_until('>')])}};
        }
        if (next == 'R') {
            return ++at_, PatternCompiler("\r\n|[\n-\r\u0085\u2028\u2029]", 0).steps;
        }
        if (next == 'Q') {
            Steps last;
            for (++at_; at_ < source_.size() && !follows('\\', 'E'); ++at_) {
                extended(before, std::exchange(last, {{Step::kTest, 0, range(source_[at_], source_[at_])}}));
            }
            at_ = std::min(at_ + 2, source_.size());
            return last;
        }
        return {{Step::kTest, 0, code == '[' ? character_class() : member(code, false)}};
    }

    Steps group() {
        int outer_flags = flags_;
        auto rest = [&] {
            Steps inner = alternatives();
            expect(accept(')'));
            flags_ = outer_flags;
            return inner;
        };
        if (accept('?')) {
            bool is_behind = accept('<');
            if (peek() == '=' || peek() == '!' || (!is_behind && peek() == '>')) {
                int sign = take();
                return {{is_behind ? Step::kBehind : sign == '>' ? Step::kAtomic : Step::kAhead, sign != '!', {},
                        rest()}};
            }
            if (!is_behind) {
                return set_flags() == ')' ? Steps() : rest();
            }
            group_names[take_until('>')] = group_count + 1;
        }
        int slot = 2 * ++group_count;
        Steps steps{{Step::kSave, slot}};
        return extended(extended(steps, rest()), {{Step::kSave, slot + 1}});
    }

    int set_flags() {
        for (bool is_on = true;;) {
            int letter = take();
            std::size_t bit = std::u32string_view(U"dixm-su-U").find(letter);
            if (letter == ')' || letter == ':') {
                return letter;
            }
            expect(bit != std::u32string_view::npos);
            is_on = is_on && letter != '-';
            flags_ = is_on ? flags_ | 1 << bit : flags_ & ~(1 << bit);
        }
    }

    Test character_class() {
        bool is_negated = accept('^');
        Test all = class_members();
        while (follows('&', '&')) {
            at_ += 2;
            all = both(all, class_members());
        }
        expect(accept(']'));
        return is_negated ? negated(all) : all;
    }

    Test class_members() {
        Test any = among(u"");
        do {
            any = either(any, accept('[') ? character_class() : member(take(), true));
        } while (peek() != ']' && !follows('&', '&'));
        return any;
    }

    Test member(int code, bool may_be_range) {
        if (code == '\\' && at_ < source_.size() && among(u"dDsSwWhHpP")(source_[at_])) {
            int letter = take();
            std::string name = (letter | 0x20) != 'p' ? std::string(1, letter | 0x20) : accept('{') ? take_until('}')
                    : code_point_text(take());
            return is_upper(letter) ? negated(property(name)) : property(name);
        }
        int low = code == '\\' ? escaped() : code;
        if (!may_be_range || follows('-', ']') || follows('-', '[') || !accept('-')) {
            return range(low, low);
        }
        int high = accept('\\') ? escaped() : take();
        return expect(low <= high), range(low, high);
    }

    int escaped() {
        int letter = take();
        if (letter == 'x' && accept('{')) {
            return parse_integer<int>(take_until('}'), 16);
        }
        if (letter == 'x' || letter == 'u' || letter == '0') {
            return number(letter == '0' ? 8 : 16, letter == 'x' ? 2 : letter == 'u' ? 4 : 3);
        }
        std::size_t known = std::u32string_view(U"tnrfaev").find(letter);
        expect(known != std::u32string_view::npos || letter >= 0x80 || !is_letter(letter));
        return known != std::u32string_view::npos ? "\t\n\r\f\a\x1B\v"[known] : letter;
    }

    Test range(char32_t low, char32_t high) const {
        return [low, high, flags = flags_](char32_t code) {
            auto is_within = [&](char32_t each) { return each >= low && each <= high; };
            bool folds = flags & kIgnoreCase && (code < 0x80 || flags & (kUnicodeCase | kUnicode));
            return is_within(code) || (folds && (is_within(upper_case(code)) || is_within(lower_case(code))));
        };
    }

    Test property(const std::string& name) const {
        auto category = [](int first, int last) -> Test {
            return [=](char32_t code) { return category_of(code) >= first && category_of(code) <= last; };
        };
        Test scope = range(0, flags_ & kUnicode ? 0x10FFFF : 0x7F);
        const std::map<std::string, Test> tests{
            {"d", both(scope, is_digit)}, {"Digit", both(scope, is_digit)}, {"w", both(scope, is_word)},
            {"s", both(scope, either(among(u"\t\n\v\f\r"), is_separator))},
            {"h", either(among(u"\t"), category(12, 12))},
            {"Space", among(u" \t\n\v\f\r")}, {"Blank", among(u" \t")}, {"Alpha", both(scope, is_letter)},
            {"Alnum", both(scope, is_letter_or_digit)}, {"Upper", both(scope, is_upper)},
            {"Lower", both(scope, is_lower)},
            {"Punct", both(range('!', '~'), negated(is_letter_or_digit))}, {"ASCII", range(0, 0x7F)},
            {"Print", range(' ', '~')}, {"Graph", range('!', '~')}, {"Cntrl", both(scope, is_control)},
            {"XDigit", among(u"0123456789abcdefABCDEF")}, {"L", is_letter}, {"IsAlphabetic", is_letter},
            {"Lu", is_upper},
            {"Ll", is_lower}, {"Nd", is_digit}, {"N", category(9, 11)}, {"M", category(6, 8)}, {"Mn", category(6, 6)},
            {"Z", is_separator}, {"P", category(20, 24)}, {"Pc", category(23, 23)}, {"S", category(25, 28)}};
        return tests.contains(name) ? tests.at(name) : not_migrated<Test>("the character property " + name);
    }

    std::vector<int> source_;
    std::size_t at_ = 0;
    int flags_;
};

struct Pattern {
    std::string source;
    int flags = 0;
    std::shared_ptr<const PatternCompiler> compiled;

    Pattern() = default;
    explicit Pattern(std::string given, int given_flags = 0)
            : source(given), flags(given_flags), compiled(std::make_shared<PatternCompiler>(given, flags)) {}

    std::string to_string() const { return source; }
};

// Looks for a pattern in one text. Positions count UTF-16 units.
class Matcher : public Object {
public:
    Matcher(Pattern given, std::string_view text) : pattern(std::move(given)), text_(utf16(text)) {}

    const Pattern pattern;

    bool matches() { return match_at(0, length(text_)); }
    bool looking_at() { return match_at(0, -1); }
    bool find_from(int start) { return check_range(start, start, text_.size()), next_ = start, find(); }

    bool find() {
        for (; next_ <= length(text_); ++next_) {
            bool splits_pair = next_ > 0 && code_point_at(text_, next_ - 1) > 0xFFFF;
            if (!splits_pair && match_at(next_, -1)) {
                return true;
            }
        }
        slots_.clear();
        return false;
    }

    int group_count() const { return pattern.compiled->group_count; }
    int start(const auto& group) const { return slots_[slot_of(group)]; }
    int end(const auto& group) const { return slots_[slot_of(group) + 1]; }

    std::optional<std::string> group(const auto& group) const {
        return end(group) < 0 ? std::nullopt : std::optional(substring(text_, start(group), end(group)));
    }

    void reset() { slots_.clear(), next_ = copied_ = 0; }

    // In the replacement, $1 and ${name} stand for groups, and a backslash quotes what follows it.
    void append_replacement(std::u16string& result, std::string_view replacement) {
        std::string text = substring(text_, copied_, start(0));
        for (std::size_t at = 0; at < replacement.size();) {
            char sign = replacement[at++];
            if ((sign == '\\' || sign == '$') && at == replacement.size()) {
                throw std::invalid_argument("the replacement is unfinished");
            }
            if (sign != '$') {
                text += sign == '\\' ? replacement[at++] : sign;
            } else if (std::size_t end = replacement.find('}', at); replacement[at] == '{' && end != replacement.npos) {
                text += group(std::string(replacement.substr(at + 1, end - at - 1))).value_or("");
                at = end + 1;
            } else {
                text += group(parse_integer<int>(replacement.substr(at++, 1))).value_or("");
            }
        }
        result += utf16(text);
        copied_ = end(0);
    }

    std::u16string& append_tail(std::u16string& result) const { return result.append(text_, copied_); }

    std::string replace(std::string_view replacement, int most = -1) {
        std::u16string result;
        for (reset(); most-- != 0 && find();) {
            append_replacement(result, replacement);
        }
        return utf8(append_tail(result));
    }

    // At most `limit` fields if that is positive, and without empty ones at the end if it is zero.
    std::vector<std::string> split(int limit) {
        std::vector<std::string> fields;
        while (static_cast<int>(fields.size()) + 1 != limit && find()) {
            if (end(0) > 0) {
                fields.push_back(substring(text_, std::exchange(copied_, end(0)), start(0)));
            }
        }
        fields.push_back(substring(text_, copied_));
        return limit == 0 ? without_empty_end(fields) : fields;
    }

private:
    using Step = PatternCompiler::Step;

    std::size_t slot_of(int group) const {
        if (slots_.empty()) {
            throw StateError("No match found");
        }
        check_range(group, group, group_count());
        return 2 * group;
    }

    std::size_t slot_of(const std::string& name) const {
        const auto& names = pattern.compiled->group_names;
        return names.contains(name) ? slot_of(names.at(name))
                : throw std::invalid_argument("No group with name " + name);
    }

    bool match_at(int start, int wanted_end) {
        slots_.assign(2 * group_count() + 2 + pattern.compiled->loop_count, -1);
        slots_[0] = start;
        int end = run(pattern.compiled->steps, start, wanted_end);
        slots_[1] = end;
        slots_.resize(end < 0 ? 0 : slots_.size());
        next_ = end < 0 ? next_ : end + (end == start);
        return end >= 0;
    }

    bool is_at(int anchor, int at) const {
        int size = length(text_);
        bool is_in_break = at > 0 && at < size && text_[at - 1] == '\r' && text_[at] == '\n';
        bool ends = at == size || (PatternCompiler::ends_line(text_[at]) && !is_in_break);
        bool word_before = at > 0 && PatternCompiler::is_word(code_point_before(text_, at));
        switch (anchor) {
            case 'A': return at == 0;
            case 'z': return at == size;
            case '$': return ends;
            case 'Z': return ends && (at + 1 >= size || text_.substr(at) == u"\r\n");
            case '^': return at < size && (at == 0 || (PatternCompiler::ends_line(text_[at - 1]) && !is_in_break));
            default: return (word_before != (at < size && PatternCompiler::is_word(code_point_at(text_, at))))
                    == (anchor == 'b');
        }
    }

    // Where a step that consumes or looks around leaves off, or -1.
    int after(const Step& step, int at) {
        std::size_t end = at;
        switch (step.kind) {
            case Step::kTest: return at < length(text_) && step.test(next_code(text_, end)) ? end : -1;
            case Step::kAnchor: return is_at(step.operand, at) ? at : -1;
            case Step::kAtomic: return run(step.inner, at, -1);
            case Step::kAhead: return (run(step.inner, at, -1) >= 0) == step.operand ? at : -1;
            case Step::kBehind: {
                int start = at;
                while (start >= 0 && run(step.inner, start, at) < 0) {
                    --start;
                }
                return (start >= 0) == step.operand ? at : -1;
            }
            default: {
                auto earlier = step.operand <= group_count() ? group(step.operand) : std::nullopt;
                return earlier && starts_with_at(text_, *earlier, at) ? at + length(*earlier) : -1;
            }
        }
    }

    // Backtracks with a stack of its own, on which a slot to restore has a negative step.
    int run(const std::vector<Step>& steps, int at, int wanted_end) {
        std::vector<std::pair<int, int>> trail;
        for (int next = 0;;) {
            if (at >= 0 && next == static_cast<int>(steps.size()) && (wanted_end < 0 || at == wanted_end)) {
                return at;
            }
            if (at < 0 || next == static_cast<int>(steps.size())) {
                for (; !trail.empty() && trail.back().first < 0; trail.pop_back()) {
                    slots_[~trail.back().first] = trail.back().second;
                }
                if (trail.empty()) {
                    return -1;
                }
                std::tie(next, at) = trail.back();
                trail.pop_back();
                continue;
            }
            const Step& step = steps[next];
            int slot = step.operand < 0 ? static_cast<int>(slots_.size()) + step.operand : step.operand;
            if (step.kind == Step::kFork || step.kind == Step::kForkFirst) {
                trail.emplace_back(next + (step.kind == Step::kFork ? step.operand : 1), at);
            } else if (step.kind == Step::kSave) {
                trail.emplace_back(~slot, std::exchange(slots_[slot], at));
            } else if (step.kind == Step::kProgress) {
                next += slots_[slot] == at;
            } else if (step.kind != Step::kJump) {
                at = after(step, at);
            }
            next += step.kind == Step::kJump || step.kind == Step::kForkFirst ? step.operand : 1;
        }
    }

    std::u16string text_;
    std::vector<int> slots_;
    int next_ = 0;
    int copied_ = 0;
};

inline Matcher matcher_of(std::string_view text, const Pattern& pattern) {
    return Matcher(pattern, text);
}
