"""The kinds of error that the standard library's exception classes stand for."""

# The first kind is the one that a class is where C++ is the source. In a translation it does for all of them.
ERROR_KINDS: dict[str, tuple[str, ...]] = {
    "std::exception": ("error.exception",),
    "std::logic_error": ("error.unsupported", "error.state"),
    "std::invalid_argument": ("error.argument", "error.number_format"),
    "std::domain_error": ("error.arithmetic",),
    "std::length_error": ("error.negative_size",),
    "std::out_of_range": ("error.index", "error.no_element", "error.empty_stack"),
    "std::runtime_error": ("error.state", "error.runtime"),
    "std::range_error": ("error.arithmetic",),
    "std::overflow_error": ("error.arithmetic",),
    "std::underflow_error": ("error.arithmetic",),
    "std::regex_error": ("error.pattern",),
    "std::ios_base::failure": ("error.io",),
    "std::bad_alloc": ("error.memory",),
    "std::bad_array_new_length": ("error.negative_size",),
    "std::bad_cast": ("error.cast",),
    "std::bad_variant_access": ("error.cast",),
    "std::bad_optional_access": ("error.no_element", "error.null"),
    "std::bad_function_call": ("error.null",),
}
