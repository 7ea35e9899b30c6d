package codeferry.facts;

import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Numbers types, with wildcards, captures and intersections each reduced to the one type that says most. */
final class TypeFacts {
    /** A method's `arguments` end in its result. `function` is a functional interface's method type. */
    record Row(String kind, String name, int symbol, List<Integer> arguments, int function) {
        Row(String kind, String name, List<Integer> arguments) {
            this(kind, name, Catalogue.NONE, arguments, Catalogue.NONE);
        }
    }

    // Bounds may refer to themselves, so deep arguments are cut off.
    private static final int DEEPEST = 8;
    private static final Set<String> MARKERS = Set.of(
            "java.lang.Object", "java.io.Serializable", "java.lang.Cloneable", "java.lang.Comparable",
            "java.lang.constant.Constable", "java.lang.constant.ConstantDesc");

    final List<Object> rows = new ArrayList<>();

    private final Types types;
    private final ToIntFunction<Symbol> symbols;
    private final Map<Row, Integer> numbers = new HashMap<>();
    private final Map<Type, Integer> known = new IdentityHashMap<>();

    TypeFacts(Types types, ToIntFunction<Symbol> symbols) {
        this.types = types;
        this.symbols = symbols;
    }

    int number(Type type) {
        Integer number = known.get(type);
        if (number == null) {
            number = number(type, 0);
            known.put(type, number);
        }
        return number;
    }

    List<Integer> numbers(List<Type> some) {
        return some.stream().map(this::number).toList();
    }

    private int number(Type type, int depth) {
        if (type == null) {
            return Catalogue.NONE;
        }
        return switch (type.getTag()) {
            case BOOLEAN, BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE, VOID ->
                    add(new Row("primitive", type.tsym.name.toString(), List.of()));
            case BOT -> add(new Row("primitive", "null", List.of()));
            case ARRAY -> add(new Row("array", "", List.of(number(types.elemtype(type), depth))));
            case METHOD, FORALL ->
                    add(new Row("method", "", all(type.getParameterTypes().append(type.getReturnType()), depth)));
            case WILDCARD -> wildcard((Type.WildcardType) type, depth);
            case TYPEVAR -> variable((Type.TypeVar) type, depth);
            case CLASS -> type.isCompound() ? intersection(type, depth) : declared(type, depth);
            default -> Catalogue.NONE;
        };
    }

    private int wildcard(Type.WildcardType type, int depth) {
        return number(type.isUnbound() ? types.erasure(types.wildUpperBound(type)) : type.type, depth);
    }

    private int variable(Type.TypeVar type, int depth) {
        if (type instanceof Type.CapturedType captured) {
            return depth == 0 ? number(type.getUpperBound(), depth + 1) : wildcard(captured.wildcard, depth);
        }
        return add(new Row("variable", type.tsym.name.toString(), List.of(number(types.erasure(type), depth + 1))));
    }

    private int intersection(Type type, int depth) {
        var parts = types.directSupertypes(type);
        var telling = parts.stream().filter(part -> !MARKERS.contains(part.tsym.toString())).findFirst();
        return number(telling.orElse(types.supertype(type)), depth);
    }

    private int declared(Type type, int depth) {
        boolean shallow = depth < DEEPEST;
        var arguments = shallow ? all(type.getTypeArguments(), depth + 1) : List.<Integer>of();
        int function = shallow && isLibraryFunction(type)
                ? number(types.findDescriptorType(types.removeWildcards(type)), depth + 1)
                : Catalogue.NONE;
        return add(new Row("class", "", symbols.applyAsInt(type.tsym), arguments, function));
    }

    boolean isLibraryFunction(Type type) {
        return type.isInterface()
                && !(((Symbol.ClassSymbol) type.tsym).sourcefile instanceof Source)
                && type.tsym.getAnnotation(FunctionalInterface.class) != null
                && types.isFunctionalInterface(type);
    }

    private List<Integer> all(List<Type> some, int depth) {
        return some.stream().map(type -> number(type, depth)).toList();
    }

    private int add(Row row) {
        return numbers.computeIfAbsent(row, added -> {
            rows.add(added);
            return rows.size() - 1;
        });
    }
}
