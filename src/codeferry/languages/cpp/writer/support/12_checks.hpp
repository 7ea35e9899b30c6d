// Equality as a test means it: numbers by value, and sequences by their items.
inline bool alike(const Any& expected, const Any& actual) {
    if (expected.is_number() && actual.is_number()) {
        return expected.compare_to(actual) == 0 || (expected.as<double>() == 0 && actual.as<double>() == 0);
    }
    if (expected.shape() == "list" && actual.shape() == "list") {
        std::vector<Any> left = expected.parts();
        std::vector<Any> right = actual.parts();
        return std::equal(left.begin(), left.end(), right.begin(), right.end(), alike);
    }
    return expected.equals(actual);
}

inline bool is_close(double expected, double actual, double tolerance) {
    return float_order(expected, actual) == 0 || std::abs(expected - actual) <= tolerance;
}

inline bool are_close(const std::vector<double>& expected, const std::vector<double>& actual, double tolerance) {
    auto close = [&](double left, double right) { return is_close(left, right, tolerance); };
    return std::equal(expected.begin(), expected.end(), actual.begin(), actual.end(), close);
}

inline int extent_of(const Any& value) {
    return value.is<std::string>() ? length(value.to_string()) : size_of(value.parts());
}

inline bool includes(const Any& whole, const Any& part) {
    if (whole.is<std::string>()) {
        return has_part(whole.to_string(), part.to_string());
    }
    return any_passes(whole.parts(), [&](const Any& item) { return alike(part, item); });
}

inline bool includes_all(const Any& whole, const Any& parts) {
    return all_pass(parts.parts(), [&](const Any& part) { return includes(whole, part); });
}

inline bool is_rearrangement(const std::vector<Any>& left, const std::vector<Any>& right) {
    return std::is_permutation(left.begin(), left.end(), right.begin(), right.end(), alike);
}

// What an action throws, or null.
template <typename Action>
std::exception_ptr thrown_by(Action action) {
    try {
        action();
    } catch (const std::exception&) {
        return std::current_exception();
    }
    return nullptr;
}

// What an action throws. Throws in turn unless that is the expected kind of error.
template <typename Error, typename Action>
std::exception_ptr expect_thrown(Action action) {
    try {
        action();
    } catch (const Error& error) {
        if (std::string_view(error.what()).starts_with("not migrated: ")) {
            throw;
        }
        return std::current_exception();
    }
    throw AssertionError("nothing was thrown");
}

// The rows of a parameterised test. A lone value is a row of one.
template <typename... Sources>
std::vector<std::vector<Any>> rows_of(const Sources&... sources) {
    std::vector<std::vector<Any>> rows;
    for (const auto& source : {convert<std::vector<Any>>(sources)...}) {
        for (const Any& row : source) {
            rows.push_back(row.shape() == "list" ? row.parts() : std::vector<Any>(1, row));
        }
    }
    return rows;
}
