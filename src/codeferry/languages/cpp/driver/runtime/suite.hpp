// Runs a project's own tests: those that the stand-ins enrol, or else the `main` of a test program.
#pragma once

#include <codeferry/testing.hpp>

#include "snapshots.hpp"

namespace codeferry {

class Suite {
public:
    static inline Suite* current = nullptr;
    static inline std::vector<void (*)()>& enrolments = *new std::vector<void (*)()>;

    std::vector<std::pair<std::string, std::function<void()>>> tests;
    std::string result, message;
    std::map<std::string, std::string> assertions;  // of a program: by place, with the message of a failure

    explicit Suite(std::string program) : program(std::move(program)) {}

    void run() {
        current = this;
        may_write_files = true;
        for (auto* enrol : enrolments) {
            try {
                enrol();
            } catch (...) {
                std::string name = "the rows of a test, " + std::to_string(tests.size());
                tests.emplace_back(name, [thrown = std::current_exception()] { std::rethrow_exception(thrown); });
            }
        }
        if (auto* main = reinterpret_cast<int (*)(int, char**)>(dlsym(catalogue.module, "main"));
            main && tests.empty()) {
            is_program = true;
            tests.emplace_back(program, [=, this] {
                char* words[] = {program.data(), nullptr};
                std::exit(main(1, words));
            });
        }
        if (catalogue.is_original) measures->listener = &snapshots;
        share_out(
            tests.size(), [&] { return perform(); },
            [&](Fault fault) {
                result = "failed";
                message = (fault.ending == "undefined" ? "undefined behaviour: " : "") + fault.detail;
                report();
            });
        current = nullptr;
    }

    // For `on_exit`.
    static void exited(int status, void*) {
        if (!current) return;
        if (status != 0 || !current->is_program) testing::fail("it exited with status " + std::to_string(status));
        current->report();
        retire();
    }

    void assertion(bool holds, const std::string& place, const char* condition) {
        if (!is_program) {
            if (!holds) stop("crashed", (place + ": the assertion " + condition + " failed").c_str());
            return;
        }
        auto [known, is_new] = assertions.try_emplace(place);
        bool is_news = is_new || (!holds && known->second.empty());
        if (!holds) known->second = std::string(condition) + " does not hold";
        // It is sent at once, as the program may well crash further on.
        if (is_news) send(place, holds ? "passed" : "failed", known->second);
    }

private:
    static constexpr double seconds_a_test = 60;

    std::string program;
    bool is_program = false;
    Snapshots snapshots{Json(), 24, 2};

    bool perform() {
        result = "passed";
        message.clear();
        console::begin("");
        measures->budget = std::numeric_limits<long>::max();
        allow(seconds_a_test);
        try {
            Running project(true);
            tests[progress.next].second();
        } catch (...) {
            testing::fail_by_exception();
        }
        report();
        return true;
    }

    void report() {
        measures->is_running = false;
        bool is_counted = assertions.empty() ||
            (result == "failed" && std::ranges::all_of(assertions, [](auto& each) { return each.second.empty(); }));
        if (is_counted) send(tests[progress.next].first, result, message);
        console::send(Json::object().with("scripts", snapshots.harvest()).written());
        ++progress.next;
    }

    static void send(const std::string& name, const std::string& result, const std::string& message) {
        Json one = Json::object().with("name", legible(name)).with("result", result).with("message", legible(message));
        console::send(Json::object().with("result", std::move(one)).written());
    }
};

bool testing::before_tests(void (*enrol)()) { return Suite::enrolments.push_back(enrol), true; }
void testing::enrol(const std::string& name, std::function<void()> test) {
    Suite::current->tests.emplace_back(name, test);
}
bool testing::has_failed() { return Suite::current->result == "failed"; }
bool testing::is_skipped() { return Suite::current->result == "skipped"; }

void testing::fail(const std::string& message) {
    if (!has_failed()) Suite::current->result = "failed", Suite::current->message = message;
}

void testing::skip() {
    if (!has_failed()) Suite::current->result = "skipped";
}

void testing::fail_by_exception() try { throw; } catch (const Abandoned&) {
} catch (const std::exception& thrown) {
    fail("it threw " + name_of(typeid(thrown)) + ": " + thrown.what());
} catch (...) {
    fail("it threw " + name_of(*abi::__cxa_current_exception_type()));
}

}  // namespace codeferry

extern "C" void codeferry_assert(bool holds, const char* file, int line, const char* condition) {
    using namespace codeferry;
    Running runtime(false);
    std::string place = file + (":" + std::to_string(line));
    if (Suite::current) Suite::current->assertion(holds, place, condition);
    else if (!holds) stop("crashed", (place + ": the assertion " + condition + " failed").c_str());
}
