// The project's module and its statics: loading them, and telling what a script changed.
#pragma once

#include "stubs.hpp"

namespace codeferry {

class Statics {
public:
    std::string opening_output;
    std::vector<int> opening_probes;
    std::set<std::string> opening_surroundings;

    // Whatever goes wrong here would end the runtime, so it is all tried in a worker first.
    std::optional<Fault> open(const Json& request) {
        std::optional<Fault> fault;
        share_out(
            1 + catalogue.fields.size(),
            [&] {
                if (!catalogue.module) load(request);
                if (progress.next) read(catalogue.fields[progress.next - 1]);
                return ++progress.next;
            },
            [&](Fault found) {
                if (progress.next == 0) fault = found, progress.next = catalogue.fields.size();
                else catalogue.fields[progress.next - 1].fault = found;
                ++progress.next;
            });
        if (fault) return fault;
        load(request);
        for (Field& field : catalogue.fields) read(field);
        opening_output = console::printed();
        opening_probes = measures->taken;
        opening_surroundings = measures->surroundings;
        for (Field& field : catalogue.fields) note_constant(field);
        for (Field& field : catalogue.fields) {
            if (auto text = may_change(field) ? text_of(field) : std::nullopt) initial[&field] = *text;
        }
        remember_memory();
        allow(0);
        return std::nullopt;
    }

    void overlay(const Json& values, Decoder& decoder) {
        for (const std::string& id : values.keys) {
            Field* field = catalogue.field(id);
            Ref place = place_of(field, id);
            if (!field->read.gives_reference) voided(id + " cannot be given another value");
            // What a constant points at stays the same object.
            if (field->is_final && place.type->sort == Sort::shared && as<void*>(place.at)) place = content_of(place);
            decoder.place(values[id], place, field->shape);
        }
        for (const std::string& id : values.keys) {
            if (auto text = text_of(*catalogue.field(id))) initial[catalogue.field(id)] = *text;
        }
    }

    std::vector<const Field*> changed() const {
        std::vector<const Field*> found;
        for (const auto& [field, text] : initial) {
            if (text_of(*field) != text) found.push_back(field);
        }
        std::ranges::sort(found, {}, &Field::id);
        return found;
    }

    static Json encoded(const std::vector<const Field*>& fields, Encoder& encoder) {
        Json values = Json::object();
        for (const Field* field : fields) values.set(field->id, content(*field, encoder));
        return values;
    }

    static Json content(const Field& field, Encoder& encoder) {
        return encoder.value(field.place, field.shape, constant_in(field) == &field);
    }

    // This also covers what the pivot does not list, such as a function's own statics.
    bool is_memory_untouched() const {
        return variables.size() <= most_words &&
            std::ranges::equal(variables, pristine, [](auto a, auto b) { return a == b; });
    }

private:
    static constexpr std::size_t most_words = 1 << 15;
    static constexpr long most_values_kept = 20'000;

    std::map<const Field*, std::string> initial;
    std::span<const volatile std::uintptr_t> variables;  // volatile, so that no checked `memcmp` reads them
    std::vector<std::uintptr_t> pristine;

    static void load(const Json& request) {
        console::begin("");
        measures->begin(1'000'000'000);
        allow(30);
        {
            Running project(true);
            // Bound lazily, a function that is declared and never defined costs only its callers.
            for (int binding : {RTLD_NOW, RTLD_LAZY}) {
                if (!catalogue.module) catalogue.module = dlopen(request["module"].text.c_str(), binding);
            }
        }
        if (!catalogue.module) stop("crashed", dlerror());
        for (long unit = 0; unit < request["units"].integer(); ++unit) {
            if (void* describe = dlsym(catalogue.module, ("codeferry_describe_" + std::to_string(unit)).c_str()))
                reinterpret_cast<void (*)()>(describe)();
        }
    }

    void read(Field& field) {
        Running project(true);
        if (field.read.thunk && !field.fault) field.place = result_of(field.read);
    }

    static std::optional<Part> object_of(const Field& field) {
        Ref ref = innermost(field.place);
        if (!ref.at || __asan_address_is_poisoned(ref.at)) return std::nullopt;
        if (ref.type->sort == Sort::array) return Part{static_cast<char*>(ref.at), ref.type->parts[0]->info};
        bool has_identity = ref.type->sort > Sort::array && ref.type->sort != Sort::tuple;
        return has_identity ? std::optional(whole(ref)) : std::nullopt;
    }

    static const Field* constant_in(const Field& field) {
        auto object = object_of(field);
        return object ? catalogue.constant_at(*object) : nullptr;
    }

    static void note_constant(Field& field) {
        if (auto object = object_of(field); object && field.is_final && !constant_in(field))
            catalogue.constants.insert({object->at, {object->info, &field}});
    }

    static bool may_change(const Field& field) {
        return field.place.at && field.read.gives_reference &&
            (is_indirect(*field.place.type) || !field.read.gives_constant);
    }

    static std::optional<std::string> text_of(const Field& field) try {
        Encoder encoder(Purpose::state, most_values_kept);
        return content(field, encoder).written();
    } catch (const TooLarge&) {
        return std::nullopt;
    }

    void remember_memory() {
        variables = writable_words(catalogue.module);
        for (std::size_t index = 0; index < std::min(variables.size(), most_words); ++index)
            pristine.push_back(std::uintptr_t(variables[index]));
    }
};

inline Statics& statics = *new Statics;

}  // namespace codeferry
