// How made-up functions and objects answer.
#pragma once

#include "decoder.hpp"
#include "encoder.hpp"
#include "measures.hpp"

namespace codeferry {

using decoding::Decoder, encoding::Encoder, encoding::most_values, encoding::Purpose, encoding::TooLarge;

inline int order_of(const Json& left, const Json& right) {
    auto number = [](const Json& value) {
        for (const Json* digits : {&value, &value["number"], &value["text"]}) {
            if (!digits->text.empty()) return std::strtold(digits->text.c_str(), nullptr);
        }
        voided("a stub was asked to order values that have no order");
    };
    auto one = points_in(left), other = points_in(right);
    if (one && other) return (to_utf16(*one) > to_utf16(*other)) - (to_utf16(*one) < to_utf16(*other));
    return (number(left) > number(right)) - (number(left) < number(right));
}

// A shared object is looked at when the script ends, and anything else now, while it is still there.
inline std::variant<Json, Ref> noted(Ref argument, const Shape& shape) {
    Ref inner = argument;
    while (inner.at && is_wrapper(*inner.type)) inner = content_of(inner);
    if (inner.at && inner.type->sort == Sort::shared)
        return Ref{new std::shared_ptr<void>(as<std::shared_ptr<void>>(inner.at)), inner.type};
    return Encoder(Purpose::state, most_values).value(argument, shape);
}

void answer(Stub& stub, int method, std::initializer_list<Ref> arguments, Ref result) try {
    Running runtime(false);
    const Json& description = *stub.description;
    const std::string& behaviour = description["behaviour"].text;
    if (description.is("token")) voided("it looked inside a token for " + description["type"].text);
    const Function* function = method < 0 ? nullptr : &catalogue.functions[method];
    const Shape& signature = function ? function->result : stub.signature;
    auto shape_at = [&](std::size_t index) -> const Shape& {
        return function ? function->parameters.at(index) : signature.part(1 + index);
    };
    const Shape& shape = function ? signature : signature.part();
    auto given = [&](std::size_t index) -> const Json& {
        if (index >= arguments.size()) voided("a stub lacks an argument");
        return *new Json(Encoder(Purpose::snapshot, most_values).value(arguments.begin()[index], shape_at(index)));
    };
    if (behaviour == "first_argument") return stub.decode(given(0), result, shape);
    if (behaviour == "ascending" || behaviour == "descending") {
        int order = order_of(given(0), given(1)) * (behaviour == "ascending" ? 1 : -1);
        return stub.decode(
            result.type->sort == Sort::boolean ? Json::boolean(order < 0) : Json::number(order), result, shape);
    }
    auto& call = stub.calls.emplace_back();
    for (Ref argument : arguments) call.push_back(noted(argument, shape_at(call.size())));
    std::string id = function ? function->id : "";
    const auto& answers = description["answers"][id].items;
    stub.decode(answers.empty() ? description[""] : answers[stub.turns[id]++ % answers.size()], result, shape);
} catch (const TooLarge&) {
    voided("a stub was given values that are too large");
}

Stub& stub_behind(const Type& function_pointer) { return *made_up.stubs.at(&function_pointer); }

}  // namespace codeferry
