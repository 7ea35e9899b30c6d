// Canonical types, taken apart.
#include "catalogue.hpp"

PrintingPolicy Catalogue::policy() {
    PrintingPolicy printing = unit->getPrintingPolicy();
    printing.SuppressUnwrittenScope = printing.FullyQualifiedName = true;
    printing.AnonymousTagLocations = false;
    return printing;
}

std::string Catalogue::spelled(QualType canonical) { return valid(canonical.getAsString(policy())); }

int Catalogue::type(QualType written) {
    if (written.isNull()) return -1;
    Qualifiers dropped;
    QualType canonical = unit->getUnqualifiedArrayType(written.getCanonicalType(), dropped);
    auto [seen, fresh] = typesSeen.try_emplace(canonical.getAsOpaquePtr(), -1);
    if (!fresh) return seen->second;
    Object fact{{"kind", "other"}, {"spelling", spelled(canonical)}};
    if (!canonical->isDependentType() && !canonical->isUndeducedType()) describeType(canonical, fact);
    std::string key;
    llvm::raw_string_ostream(key) << llvm::json::Value(Object(fact));
    auto [known, added] = typeNumbers.try_emplace(key, types.size());
    if (added) types.push_back(std::move(fact));
    return seen->second = known->second;
}

void Catalogue::addArguments(llvm::ArrayRef<TemplateArgument> given, Array& arguments, Array& values) {
    for (const TemplateArgument& each : given) {
        if (each.getKind() == TemplateArgument::Type) arguments.push_back(type(each.getAsType()));
        if (each.getKind() == TemplateArgument::Integral) values.push_back(each.getAsIntegral().getExtValue());
        if (each.getKind() == TemplateArgument::Pack) addArguments(each.pack_elements(), arguments, values);
    }
}

void Catalogue::describeType(QualType canonical, Object& fact) {
    auto* record = canonical->getAsCXXRecordDecl();
    if (record && record->isLambda()) canonical = callOperator(record)->getType();
    Array arguments, values;
    if (auto* function = canonical->getAs<FunctionProtoType>()) {
        fact["kind"] = "function";
        fact["element"] = type(function->getReturnType());
        for (QualType each : function->param_types()) arguments.push_back(type(each));
    } else if (canonical->isPointerType() || canonical->isReferenceType()) {
        QualType target = canonical->getPointeeType();
        fact["kind"] = canonical->isPointerType() ? "pointer" : canonical->isLValueReferenceType() ? "reference" : "rvalue";
        fact["element"] = type(target);
        fact["read_only"] = unit->getBaseElementType(target).isConstQualified();
    } else if (auto* array = unit->getAsArrayType(canonical)) {
        fact["kind"] = "array";
        fact["element"] = type(array->getElementType());
        if (auto* fixed = dyn_cast<ConstantArrayType>(array)) values.push_back(fixed->getSize().getSExtValue());
    } else if (auto* tag = canonical->getAsTagDecl()) {
        fact["kind"] = record ? "record" : "enum";
        fact["name"] = pathOf(tag);
        if (ours(tag)) fact["symbol"] = symbol(tag);
        if (auto* instance = dyn_cast<ClassTemplateSpecializationDecl>(tag))
            addArguments(instance->getTemplateArgs().asArray(), arguments, values);
        if (auto* listed = dyn_cast<EnumDecl>(tag)) fact["element"] = type(listed->getIntegerType());
    } else if (canonical->isVoidType() || canonical->isNullPtrType()) {
        fact["kind"] = canonical->isVoidType() ? "void" : "null";
    } else if (canonical->isIntegerType() || canonical->isRealFloatingType()) {
        bool letter = canonical == unit->CharTy;
        fact["kind"] = canonical->isBooleanType() ? "bool" : letter ? "char" : canonical->isIntegerType() ? "int" : "float";
        fact["bits"] = unit->getTypeSize(canonical);
        fact["signed"] = canonical->isSignedIntegerType();
    }
    fact["arguments"] = std::move(arguments);
    fact["values"] = std::move(values);
}
