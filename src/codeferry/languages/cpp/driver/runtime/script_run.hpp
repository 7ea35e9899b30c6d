// Makes one script's calls, and then says what they did.
#pragma once

#include "statics.hpp"

namespace codeferry {

class ScriptRun {
public:
    static inline ScriptRun* current = nullptr;
    std::function<void(ScriptRun&)> conclude;  // called once, when the script is over

    ScriptRun(const Json& script, bool state) : script(script), state(state), decoder(script, state) {}

    // Whether the process is as it was, and so fit for another script.
    bool perform() {
        auto streams = console::settings();
        begin();
        statics.overlay(script["statics"], decoder);
        for (const Json& step : script["steps"].items) {
            if (decoder.lacks_handle(step)) break;
            take(step);
        }
        allow(30);
        changed = statics.changed();
        finish();
        return changed.empty() && script["statics"].keys.empty() && script["stdin"].text.empty() &&
            statics.is_memory_untouched() && streams == console::settings() && measures->allocated < 1 << 28;
    }

    // For `on_exit`. The module's statics are gone by now.
    static void exited(int status, void*) {
        if (!current) return;
        current->exit_status = status & 0xFF;
        current->finish();
        retire();
    }

    // Whether the answer might come from memory that was never given a value.
    bool needs_recheck() const { return catalogue.is_original && (measures->left_unset || constructs); }

    Json observation(bool with_state) try {
        Encoder encoder(with_state ? Purpose::state : Purpose::surface, most_values);
        Json ends = Json::array();
        for (const Outcome& outcome : outcomes) ends.add(encoded(outcome, encoder));
        Json seen = Json::object().with("outcomes", std::move(ends)).with("output", legible(output));
        if (with_state) seen.set("statics", Statics::encoded(changed, encoder));
        if (exit_status && (*exit_status || !has_returned)) seen.set("exit_status", Json::number(*exit_status));
        if (catalogue.is_original) seen.set("trace", measures->trace(entered));
        return seen;
    } catch (const TooLarge&) {
        return Fault{"output_limit", "its values are too large or too deep to compare"}.observation();
    }

private:
    static constexpr long usual_work = 50'000;
    static constexpr double base_seconds = 0.1, seconds_a_unit = 1e-5;

    struct Outcome {
        const Function* function = nullptr;
        const Field* field = nullptr;
        Ref receiver, returned;
        std::vector<Ref> arguments;
        Json raised;
    };

    const Json& script;
    bool state;
    Decoder decoder;
    std::deque<Outcome> outcomes;
    std::vector<const Function*> entered;
    std::vector<const Field*> changed;
    std::string output;
    std::optional<int> exit_status;
    bool constructs = false, has_returned = false;

    void begin() {
        long work = script["work"].is_null() ? usual_work : script["work"].integer();
        current = this;
        made_up = {};
        has_tokens = false;
        std::srand(1);
        console::begin(script["stdin"].text);
        measures->begin(work);
        allow(base_seconds + seconds_a_unit * work);
    }

    void finish() {
        current = nullptr;
        measures->is_running = false;
        allow(30);
        output += console::printed();
        conclude(*this);
    }

    void take(const Json& step) {
        const std::string& id = step["function"].text;
        Outcome& outcome = outcomes.emplace_back(catalogue.function(id));
        const Function* function = outcome.function;
        outcome.field = function ? function->field : catalogue.field(id);
        if (function && function->role != "ABSTRACT") entered.push_back(function);
        if (outcome.field) read(outcome);
        else if (function && function->role == "MAIN") attempt(outcome, [&] { run_program(step); });
        else if (function && function->call.thunk) call(step, outcome);
        else voided(id + " cannot be called alone");
        if (outcome.raised.is_null()) decoder.results[outcomes.size() - 1] = outcome.returned;
    }

    void read(Outcome& outcome) {
        outcome.returned = place_of(outcome.field, outcome.field->id);
        Running project(true);
        for (int probe : statics.opening_probes) live::take(probe);
        for (const Function& each : catalogue.functions) {
            if (each.field == outcome.field) entered.push_back(&each);
        }
        measures->surroundings.merge(std::set(statics.opening_surroundings));
    }

    void call(const Json& step, Outcome& outcome) {
        const Function& function = *outcome.function;
        const auto& given = step["arguments"].items;
        std::vector<void*> passed;
        if (function.types.size() != given.size() + function.receiver_first)
            voided(function.id + " takes " + std::to_string(function.types.size()) + " arguments");
        try {
            if (const Type* type = function.receiver_first ? function.types[0] : function.self)
                outcome.receiver = {decoder.object(step["receiver"], *type, Shape()), type};
            if (function.receiver_first) passed.push_back(outcome.receiver.at);
            for (std::size_t index = 0; index < given.size(); ++index) {
                const Type& type = *function.types[passed.size()];
                const Shape& shape = function.parameters.at(index);
                passed.push_back(is_cell(function, index) ? decoder.cell(given[index], type, shape)
                                                          : decoder.object(given[index], type, shape));
                outcome.arguments.push_back({passed.back(), &type});
            }
        } catch (const std::exception& unfit) {
            voided(std::string("a value cannot be made: ") + unfit.what());
        }
        attempt(outcome, [&] { outcome.returned = result_of(function.call, outcome.receiver.at, passed.data()); });
        if (function.role == "DESTRUCTOR") made_up.destroyed.insert(outcome.receiver.at);
        if (function.role == "CONSTRUCTOR") constructs = true;
        if (outcome.returned.at && outcome.returned.type->sort == Sort::object && !function.call.gives_reference)
            adopted(whole(outcome.returned));
    }

    // It ends as a process does, with the destructors of its statics.
    void run_program(const Json& step) {
        auto* main = reinterpret_cast<int (*)(int, char**)>(dlsym(catalogue.module, "main"));
        if (!main) stop("crashed", "main is not defined");
        std::vector<char*> words{strdup("program")};
        for (const Json& argument : step["arguments"].items) {
            for (const Json& word : argument["items"].items) words.push_back(strdup(word.text.c_str()));
        }
        words.push_back(nullptr);
        output = statics.opening_output;
        for (int probe : statics.opening_probes) live::take(probe);
        int status = main(words.size() - 1, words.data());
        has_returned = true;
        std::exit(status);
    }

    static void attempt(Outcome& outcome, const std::function<void()>& action) {
        try {
            Running project(true);
            action();
        } catch (...) {
            outcome.raised = raised(std::current_exception());
        }
    }

    static Json raised(const std::exception_ptr& held) {
        Part thrown = object_in(held);
        std::string message;
        if (char* standard = part_of(thrown, typeid(std::exception))) message = as<std::exception>(standard).what();
        else if (*thrown.info == typeid(const char*)) message = as<const char*>(thrown.at);
        else if (*thrown.info == typeid(std::string)) message = as<std::string>(thrown.at);
        if (catalogue.bytewise) message = to_utf8(points_at(message.data(), message.size(), 1, true));
        return Json::object().with("kinds", catalogue.kinds_of(thrown)).with("message", legible(message));
    }

    Json encoded(const Outcome& outcome, Encoder& encoder) {
        const Function* function = outcome.function;
        Json end = Json::object().with("raised", Json(outcome.raised)), arguments = Json::array();
        if (outcome.field)
            return std::move(end).with("returned", encoder.value(outcome.returned, outcome.field->shape, true));
        end.set("returned", encoder.value(outcome.returned, function->result));
        end.set("receiver", encoder.value(outcome.receiver, Shape()));
        for (Ref argument : outcome.arguments) {
            std::size_t index = arguments.items.size();
            const Shape& shape = function->parameters[index];
            arguments.add(is_cell(*function, index) ? encoder.cell(argument, shape) : encoder.value(argument, shape));
        }
        return std::move(end).with("arguments", std::move(arguments));
    }
};

}  // namespace codeferry
