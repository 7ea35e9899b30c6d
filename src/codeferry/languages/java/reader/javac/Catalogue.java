package codeferry.facts;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symbol.VarSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.code.Types;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Numbers and describes the classes, methods and variables that the sources declare or use. */
final class Catalogue {
    static final int NONE = -1;

    record ClassRow(
            String tag, String id, String name, List<String> modifiers, String kind, String binary,
            List<String> lineage, boolean functional, Definition definition) {}

    record Definition(
            Outline.Place place, String home, int enclosing, int type, int base, List<Integer> interfaces,
            List<Integer> members, String outerField, int outerOfBase, List<Integer> captured) {}

    record MethodRow(
            String tag, String id, String name, List<String> modifiers, int owner, int type, List<String> erased,
            List<String> binaryErased, boolean varargs, Outline.Place place, List<String> parameterNames,
            List<Integer> typeParameters, List<Integer> overrides, int implicitCall) {}

    record VariableRow(
            String tag, String id, String name, List<String> modifiers, String kind, int owner, int type,
            Object constant, boolean reassigned, Outline.Place place) {}

    record BlockRow(String tag, String id, boolean isStatic, Outline.Place place) {}

    final List<Object> rows = new ArrayList<>();
    final TypeFacts typeFacts;
    final Captures captures;
    final Set<Symbol> reassigned = new HashSet<>();

    private final Types types;
    private final Outline outline;
    private final Map<Object, Integer> numbers = new HashMap<>();
    private final Queue<Object> undescribed = new ArrayDeque<>();
    private final Map<Symbol, Set<Symbol>> overridden = new HashMap<>();

    Catalogue(Types types, Outline outline, Captures captures) {
        this.types = types;
        this.outline = outline;
        this.captures = captures;
        typeFacts = new TypeFacts(types, this::number);
        outline.classes.keySet().forEach(this::findOverrides);
    }

    boolean defines(ClassSymbol type) {
        return outline.classes.containsKey(type);
    }

    /** The row comes with the next `describeAll`, so symbols may refer to each other. */
    int number(Object item) {
        boolean describable = item instanceof Symbol symbol ? isResolved(symbol) : item != null;
        if (!describable) {
            return NONE;
        }
        return numbers.computeIfAbsent(item, added -> {
            undescribed.add(added);
            return numbers.size();
        });
    }

    void describeAll() {
        for (Object item; (item = undescribed.poll()) != null; ) {
            if (item instanceof Outline.Block block) {
                rows.add(new BlockRow("block", block.id(), block.isStatic(), block.place()));
            } else if (item instanceof ClassSymbol type) {
                rows.add(describe(type));
            } else {
                rows.add(item instanceof MethodSymbol method ? describe(method) : describe((VarSymbol) item));
            }
        }
    }

    /** Whole numbers stand for themselves, booleans and characters. Text goes as UTF-16 units. */
    static Object constant(Object value) {
        if (value instanceof String text) {
            return text.chars().toArray();
        }
        return value instanceof Double || value instanceof Float ? Double.toString(((Number) value).doubleValue()) : value;
    }

    private static boolean isResolved(Symbol symbol) {
        if (symbol.type == null) {
            return false;
        }
        if (symbol instanceof MethodSymbol) {
            return symbol.owner instanceof ClassSymbol && isResolved(symbol.owner);
        }
        return symbol instanceof VarSymbol || symbol instanceof ClassSymbol && !symbol.type.hasTag(TypeTag.ERROR);
    }

    private ClassRow describe(ClassSymbol type) {
        return new ClassRow(
                "class", outline.id(type), type.name.toString(), modifiers(type), kind(type), type.flatName().toString(),
                lineage(type.type).stream().map(each -> outline.id(each.tsym)).toList(),
                typeFacts.isLibraryFunction(type.type), defines(type) ? define(type) : null);
    }

    private Definition define(ClassSymbol type) {
        Outline.Entry entry = outline.classes.get(type);
        return new Definition(
                outline.places.get(type), entry.home(), number(Captures.enclosing(type)), typeFacts.number(type.type),
                typeFacts.number(types.supertype(type.type)), typeFacts.numbers(types.interfaces(type.type)),
                numbers(entry.members()), captures.usesOuter(type) ? outerField(type) : null,
                number(captures.outerOfBase(type)), numbers(captures.variablesOf(type)));
    }

    private static String outerField(ClassSymbol type) {
        int depth = 0;
        for (ClassSymbol outer = Captures.enclosing(type); outer.hasOuterInstance(); outer = Captures.enclosing(outer)) {
            depth++;
        }
        return "this$" + depth;
    }

    private MethodRow describe(MethodSymbol method) {
        var parameters = method.type.getParameterTypes();
        boolean ours = defines(method.enclClass());
        return new MethodRow(
                "method", outline.id(method), method.name.toString(), modifiers(method), number(method.owner),
                typeFacts.number(method.type),
                parameters.map(type -> outline.erasedName(type, Symbol::getQualifiedName)),
                parameters.map(type -> outline.erasedName(type, Symbol::flatName)),
                method.isVarArgs(), outline.places.get(method),
                ours ? method.params().map(parameter -> parameter.name.toString()) : List.of(),
                typeFacts.numbers(ours ? method.type.getTypeArguments() : List.of()),
                numbers(overridden.getOrDefault(method, Set.of())), number(outline.implicitCalls.get(method)));
    }

    private VariableRow describe(VarSymbol variable) {
        boolean field = variable.owner instanceof ClassSymbol;
        return new VariableRow(
                "variable", field ? outline.id(variable) : "#" + number(variable), variable.name.toString(),
                modifiers(variable), !field ? "local" : variable.isEnum() ? "enum_constant" : "field",
                number(variable.enclClass()), typeFacts.number(variable.type),
                constant(variable.getConstValue()), reassigned.contains(variable), outline.places.get(variable));
    }

    /** A class may also meet an interface with a method that it inherits from a class that does not. */
    private void findOverrides(ClassSymbol type) {
        for (Type ancestor : lineage(type.type)) {
            if (ancestor.tsym == type) {
                continue;
            }
            for (Symbol member : ancestor.tsym.members().getSymbols(each -> each instanceof MethodSymbol)) {
                if (!member.isConstructor() && (member.flags() & (Flags.STATIC | Flags.PRIVATE | Flags.SYNTHETIC)) == 0) {
                    Symbol implementation = ((MethodSymbol) member).implementation(type, types, false);
                    if (implementation != null && implementation != member) {
                        overridden.computeIfAbsent(implementation, each -> new LinkedHashSet<>()).add(member);
                    }
                }
            }
        }
    }

    /** A type and its supertypes, each before its own supertypes. */
    private List<Type> lineage(Type type) {
        return types.closure(type).stream().filter(each -> each.tsym.members() != null && !each.isErroneous()).toList();
    }

    private List<Integer> numbers(Iterable<?> items) {
        var found = new ArrayList<Integer>();
        items.forEach(item -> found.add(number(item)));
        found.removeIf(number -> number == NONE);
        return found;
    }

    private static List<String> modifiers(Symbol symbol) {
        return symbol.getModifiers().stream().map(Object::toString).toList();
    }

    private static String kind(ClassSymbol type) {
        return type.isAnonymous() ? "class" : type.getKind().name().toLowerCase(Locale.ROOT);
    }
}
