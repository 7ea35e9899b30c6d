// What the stand-ins for test frameworks ask of the runtime.
#pragma once

#include <bits/stdc++.h>

namespace codeferry::testing {

// Tests are enrolled once all statics are there, since their rows may need those.
bool before_tests(void (*enrol)());
void enrol(const std::string& name, std::function<void()> test);

void fail(const std::string& message);
void fail_by_exception();  // the one that is being handled
void skip();
bool has_failed();
bool is_skipped();

// Thrown to end a test whose result is already noted.
struct Abandoned {};

template <class T> std::string shown(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) return std::to_string(value);
    else if constexpr (std::is_same_v<T, std::string>) return '"' + value + '"';
    else return "a value";
}

}  // namespace codeferry::testing
