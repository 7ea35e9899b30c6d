// The pivot's declarations as the host lists them, joined with what the glue says of each.
#pragma once

#include <codeferry/glue.hpp>

#include "classes.hpp"
#include "workers.hpp"

namespace codeferry {

// A pivot type. It settles what the C++ type leaves open, such as whether a pointer is an array.
struct Shape {
    std::string name = "any", printed = "any";
    std::vector<Shape> parts;

    Shape() = default;
    explicit Shape(const Json& given) : name(given["name"].text), printed(given["printed"].text) {
        for (const Json& each : given["parts"].items) parts.emplace_back(each);
    }

    const Shape& part(std::size_t index = 0) const {
        static const Shape any;
        return index < parts.size() ? parts[index] : any;
    }
    const Shape& plain() const { return name == "nullable" ? part() : *this; }
    bool is_open() const { return name == "any"; }
    bool is_sequence() const { return name == "array" || name == "list"; }
};

// Whether a type stands for a sequence itself, and not for one of its items.
inline bool nests(const Type& type, const Shape& shape) {
    if (!shape.is_sequence()) return true;
    switch (type.sort) {
    case Sort::array:
    case Sort::vector:
    case Sort::bits:
    case Sort::collection: return nests(*type.parts[0], shape.part());
    case Sort::text:
    case Sort::text_view: return shape.part().name == "char" || shape.part().name == "integer";
    case Sort::pointer:
    case Sort::shared:
    case Sort::weak: return nests(*type.parts[0], shape) || nests(*type.parts[0], shape.part());
    case Sort::optional: return nests(*type.parts[0], shape);
    default:
        return type.sort == Sort::open || type.sort == Sort::opaque || type.sort == Sort::variant ||
            (type.sort == Sort::object && shape.name == "list");
    }
}

struct Field {
    std::string id;
    Shape shape;
    bool is_final = false;
    const Type* type = nullptr;  // of an instance field
    std::size_t offset = 0;
    Callable read;  // of a static one
    Ref place;
    std::optional<Fault> fault;  // that reading it ran into
};

// Where a static field is. A script that needs one which cannot be read ends as reading it did.
inline Ref place_of(const Field* field, const std::string& id) {
    if (field && field->fault) stop(field->fault->ending.c_str(), field->fault->detail.c_str());
    if (!field || !field->place.at) voided(id + " cannot be read");
    return field->place;
}

struct Class {
    std::string id;
    const Type* type = nullptr;
    void (*copy)(void* at, void* from) = nullptr;
    void* (*make_stub)(Stub*) = nullptr;
    std::vector<Field*> fields;
    std::size_t declared_fields = 0;
};

struct Function {
    std::string id, role;
    std::vector<Shape> parameters;
    std::vector<bool> references;  // which parameters are ones that it may write through
    Shape result;
    bool receiver_first = false;
    Field* field = nullptr;  // that it initialises
    Callable call;
    const Type* self = nullptr;
    std::vector<const Type*> types;
};

// Whether a parameter is an array of one that stands for a reference.
inline bool is_cell(const Function& function, std::size_t index) {
    const Shape& shape = function.parameters.at(index);
    const Type& type = *function.types.at(index + function.receiver_first);
    bool points_at_item = type.sort == Sort::pointer && (!shape.part().is_sequence() || nests(type, shape.part()));
    return shape.name == "array" && function.references.at(index) && (points_at_item || !nests(type, shape));
}

struct Catalogue {
    void* module = nullptr;
    bool is_original = false;
    bool bytewise = false;  // whether the pivot's text has a character for each byte
    Json error_kinds;
    std::deque<Class> classes;
    std::deque<Field> fields;
    std::deque<Function> functions;
    std::map<std::type_index, Class*> by_type;
    std::multimap<const void*, std::pair<const std::type_info*, Field*>> constants;

    void read(const Json& request) {
        is_original = request["probes"].is_true();
        bytewise = request["bytewise"].is_true();
        error_kinds = Json(request["error_kinds"]);
        for (const Json& each : request["types"].items)
            classes.push_back({.id = each["id"].text, .declared_fields = std::size_t(each["fields"].integer())});
        for (const Json& each : request["fields"].items)
            fields.push_back({each["id"].text, Shape(each["shape"]), each["final"].is_true()});
        for (const Json& each : request["functions"].items) {
            Function& function = functions.emplace_back(each["id"].text, each["role"].text);
            for (const Json& parameter : each["parameters"].items) function.parameters.emplace_back(parameter);
            for (const Json& flag : each["references"].items) function.references.push_back(flag.is_true());
            function.result = Shape(each["result"]);
            function.receiver_first = each["receiver_first"].is_true();
            function.field = field(each["field"].text);
        }
    }

    Class* own(const std::type_info& info) const {
        auto found = by_type.find(info);
        return found == by_type.end() ? nullptr : found->second;
    }
    Class* type(const std::string& id) { return with_id(classes, id); }
    Field* field(const std::string& id) { return with_id(fields, id); }
    Function* function(const std::string& id) { return with_id(functions, id); }

    Field* constant_at(Part object) const {
        for (auto [each, end] = constants.equal_range(object.at); each != end; ++each) {
            if (*each->second.first == *object.info) return each->second.second;
        }
        return nullptr;
    }

    // The kinds of error that an exception stands for, nearest first.
    Json kinds_of(Part thrown) const {
        Json kinds = Json::array();
        for (Part part : lineage(thrown)) {
            if (Class* found = own(*part.info)) kinds.add(Json::string(found->id));
            std::string name = name_of(*part.info);
            const Json* listed = &error_kinds[name];
            if (listed->is_null()) listed = &error_kinds[name.substr(name.rfind(':') + 1)];
            for (const Json& kind : listed->items) kinds.add(Json(kind));
            if (!listed->is_null()) return kinds;  // the library's own hierarchy is not the pivot's
        }
        return std::move(kinds).and_item(Json::string("error"));
    }

private:
    template <class T> static T* with_id(std::deque<T>& all, const std::string& id) {
        auto found = std::find_if(all.begin(), all.end(), [&](const T& each) { return each.id == id; });
        return found == all.end() ? nullptr : &*found;
    }
};

inline Catalogue& catalogue = *new Catalogue;  // never destroyed, as a script may call `exit`

void describe_type(int index, const Type& type) {
    catalogue.classes[index].type = &type;
    catalogue.by_type[*type.info] = &catalogue.classes[index];
}

void describe_copy(int index, void (*copy)(void*, void*)) { catalogue.classes[index].copy = copy; }
void describe_stub(int index, void* (*make)(Stub*)) { catalogue.classes[index].make_stub = make; }
void describe_static(int index, Callable read) { catalogue.fields[index].read = read; }

void describe_field(int index, const Type& owner, std::size_t offset, const Type& type) {
    Field& field = catalogue.fields[index];
    Class* home = catalogue.own(*owner.info);
    if (home && !field.type) home->fields.push_back(&field);
    field.type = &type;
    field.offset = offset;
}

void describe_function(int index, Callable call, const Type* self, const Type* const* parameters) {
    Function& function = catalogue.functions[index];
    function.call = call;
    function.self = self;
    for (function.types.clear(); *parameters; ++parameters) function.types.push_back(*parameters);
}

// Calls, and gives the result a place that lasts.
inline Ref result_of(const Callable& call, void* self = nullptr, void** arguments = nullptr) {
    void* referred = nullptr;
    void* result = call.gives_reference ? &referred : ::operator new(call.result->size);
    if (!call.gives_reference) std::memset(result, 0, call.result->size);
    call.invoke(call.thunk, self, arguments, result);
    return {call.gives_reference ? referred : result, call.result};
}

}  // namespace codeferry
