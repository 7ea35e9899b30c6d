// What run-time type information says of classes, under the Itanium ABI that g++ follows.
#pragma once

#include <cxxabi.h>
#include <dlfcn.h>
#include <link.h>

#include <codeferry/types.hpp>

namespace codeferry {

// An object, or the part of it that a base class has.
struct Part {
    char* at = nullptr;
    const std::type_info* info = nullptr;
};

inline std::string name_of(const std::type_info& info) {
    char* demangled = abi::__cxa_demangle(info.name(), nullptr, nullptr, nullptr);
    std::string name = demangled ? demangled : info.name();
    std::free(demangled);
    return name.substr(0, name.find("[abi:"));
}

inline void add_parts(Part part, std::vector<Part>& found) {
    auto is_same = [&](Part other) { return other.at == part.at && *other.info == *part.info; };
    if (std::any_of(found.begin(), found.end(), is_same)) return;
    found.push_back(part);
    if (typeid(*part.info) == typeid(abi::__si_class_type_info)) {
        add_parts({part.at, static_cast<const abi::__si_class_type_info*>(part.info)->__base_type}, found);
    } else if (typeid(*part.info) == typeid(abi::__vmi_class_type_info)) {
        auto* derived = static_cast<const abi::__vmi_class_type_info*>(part.info);
        for (const auto& base : std::span(derived->__base_info, derived->__base_count)) {
            std::ptrdiff_t offset = base.__offset();
            if (base.__is_virtual_p()) offset = *reinterpret_cast<std::ptrdiff_t*>(*(char**)part.at + offset);
            add_parts({part.at + offset, base.__base_type}, found);
        }
    }
}

// The object and then its bases, nearest first.
inline std::vector<Part> lineage(Part object) {
    std::vector<Part> found;
    add_parts(object, found);
    return found;
}

inline char* part_of(Part object, const std::type_info& wanted) {
    if (*object.info == wanted) return object.at;
    for (Part part : lineage(object)) {
        if (*part.info == wanted) return part.at;
    }
    return nullptr;
}

inline Part whole(Ref ref) {
    auto* at = static_cast<char*>(ref.at);
    auto* table = ref.type->is_polymorphic ? *static_cast<std::ptrdiff_t**>(ref.at) : nullptr;
    if (!table) return {at, ref.type->info};
    return {at + table[-2], reinterpret_cast<const std::type_info*>(table[-1])};
}

// Makes blank memory an object of a class without running a constructor. In the class's group of virtual
// tables, each starts after the offset of the part that it serves and the class's type information.
inline bool set_virtual_tables(void* module, char* at, const Type& type) {
    auto* group = static_cast<std::ptrdiff_t*>(dlsym(module, (std::string("_ZTV") + type.info->name()).c_str()));
    Dl_info place;
    ElfW(Sym)* symbol = nullptr;
    if (!group || !dladdr1(group, &place, reinterpret_cast<void**>(&symbol), RTLD_DL_SYMENT) || !symbol)
        return !type.is_polymorphic;
    for (std::size_t index = 1; index < symbol->st_size / sizeof *group; ++index) {
        if (group[index] == reinterpret_cast<std::ptrdiff_t>(type.info))
            *reinterpret_cast<void**>(at - group[index - 1]) = group + index + 1;
    }
    return true;
}

// A module's variables, and all else of it that is ever written.
inline std::span<const std::uintptr_t> writable_words(void* module) {
    link_map* map = nullptr;
    dlinfo(module, RTLD_DI_LINKMAP, &map);
    auto* file = reinterpret_cast<const ElfW(Ehdr)*>(map->l_addr);
    std::uintptr_t begin = UINTPTR_MAX, end = 0;
    for (const auto& segment :
        std::span(reinterpret_cast<const ElfW(Phdr)*>(map->l_addr + file->e_phoff), file->e_phnum)) {
        if (segment.p_type != PT_LOAD || !(segment.p_flags & PF_W)) continue;
        begin = std::min(begin, segment.p_vaddr & ~7);
        end = std::max(end, segment.p_vaddr + segment.p_memsz + 7);
    }
    return {reinterpret_cast<const std::uintptr_t*>(map->l_addr + begin), (end - begin) / sizeof end};
}

// A share in an object that nothing else owns, which lives for as long as the script does.
inline std::shared_ptr<void> adopted(Part object) {
    auto& owner = *new std::shared_ptr<void>(object.at, [](void*) {});
    for (Part part : lineage(object)) {
        if (!std::string_view(part.info->name()).starts_with("St23enable_shared_from_this")) continue;
        auto& own = *reinterpret_cast<std::weak_ptr<void>*>(part.at);
        if (auto earlier = own.lock()) return earlier;
        // The class that it names is the one that derives from it.
        std::string name = name_of(*part.info);
        for (Part derived : lineage(object)) {
            std::string inner = name_of(*derived.info);
            if (name.starts_with("std::enable_shared_from_this<" + inner + (inner.ends_with('>') ? " >" : ">")))
                own = std::shared_ptr<void>(owner, derived.at);
        }
    }
    return owner;
}

}  // namespace codeferry
