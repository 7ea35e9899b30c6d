package codeferry.facts;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symbol.TypeSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCBlock;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What the sources declare: where, in what order, and under which ids. */
final class Outline {
    /** Byte offsets. `at` is a member's name, or a block's opening brace. */
    record Place(int start, int at, int end) {}

    record Block(String id, boolean isStatic, Place place) {}

    /** `home` names the member that a local or anonymous class stands in. Members are symbols and blocks. */
    record Entry(String home, List<Object> members) {}

    final Map<ClassSymbol, Entry> classes = new LinkedHashMap<>();
    final Map<Symbol, Place> places = new HashMap<>();
    /** The base's constructor, for each constructor that calls one without saying so. */
    final Map<Symbol, Symbol> implicitCalls = new HashMap<>();

    private final Types types;
    private final Map<Symbol, String> ids = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    Outline(Types types) {
        this.types = types;
    }

    void add(Source source, JCCompilationUnit unit) {
        unit.accept(new Walk(source, unit));
    }

    String id(Symbol symbol) {
        String id = ids.get(symbol);
        if (id != null) {
            return id;
        }
        if (symbol instanceof TypeSymbol) {
            return symbol.owner instanceof ClassSymbol ? id(symbol.owner) + "." + symbol.name : symbol.toString();
        }
        return id(symbol.owner) + "." + (symbol instanceof MethodSymbol method ? signature(method) : symbol.name);
    }

    /** Simple names, unless an overload would then read the same. */
    private String signature(MethodSymbol method) {
        String simple = signature(method, false);
        if (method.owner.members() != null) {
            for (Symbol other : method.owner.members().getSymbolsByName(method.name)) {
                if (other != method && other instanceof MethodSymbol overload && signature(overload, false).equals(simple)) {
                    return signature(method, true);
                }
            }
        }
        return simple;
    }

    private String signature(MethodSymbol method, boolean qualified) {
        return method.type.getParameterTypes().stream()
                .map(type -> erasedName(type, symbol -> qualified ? symbol.getQualifiedName() : symbol.name))
                .collect(Collectors.joining(",", method.name + "(", ")"));
    }

    String erasedName(Type type, Function<Symbol, CharSequence> naming) {
        if (type instanceof Type.ArrayType array) {
            return erasedName(array.elemtype, naming) + "[]";
        }
        Symbol symbol = types.erasure(type).tsym;
        return symbol == null ? "?" : naming.apply(symbol).toString();
    }

    /** Counts from 1 where `always`, and otherwise numbers only the repeats. */
    private String numbered(String id, boolean always) {
        String candidate = always ? id + "#1" : id;
        for (int number = 2; !taken.add(candidate); number++) {
            candidate = id + "#" + number;
        }
        return candidate;
    }

    private final class Walk extends TreeScanner {
        private final Source source;
        private final JCCompilationUnit unit;
        private List<Object> members = new ArrayList<>();
        private String homeId = "";
        private String homeName = "";

        Walk(Source source, JCCompilationUnit unit) {
            this.source = source;
            this.unit = unit;
        }

        @Override
        public void visitClassDef(JCClassDecl tree) {
            ClassSymbol symbol = tree.sym;
            if (symbol == null || symbol.type.isErroneous() || classes.containsKey(symbol)) {
                return;
            }
            boolean local = symbol.isDirectlyOrIndirectlyLocal() && !(symbol.owner instanceof ClassSymbol);
            ids.put(symbol, local ? numbered(homeId + "." + localName(symbol), symbol.isAnonymous()) : id(symbol));
            places.put(symbol, place(tree));
            members.add(symbol);
            var outerMembers = members;
            String outerId = homeId;
            String outerName = homeName;
            members = new ArrayList<>();
            classes.put(symbol, new Entry(local ? homeName : "", members));
            tree.defs.forEach(member -> member(symbol, member));
            addGenerated(symbol);
            members = outerMembers;
            homeId = outerId;
            homeName = outerName;
        }

        private CharSequence localName(ClassSymbol symbol) {
            if (!symbol.isAnonymous()) {
                return symbol.name;
            }
            return (symbol.getInterfaces().isEmpty() ? symbol.getSuperclass() : symbol.getInterfaces().head).tsym.name;
        }

        private void member(ClassSymbol owner, JCTree tree) {
            if (tree instanceof JCBlock block) {
                homeName = "initialiser";
                homeId = numbered(id(owner) + (block.isStatic() ? ".<clinit>" : ".<init>"), true);
                members.add(new Block(homeId, block.isStatic(), place(tree)));
            } else if (tree instanceof JCMethodDecl method && method.sym != null) {
                declare(method.sym, tree);
                noteImplicitCall(method);
            } else if (tree instanceof JCVariableDecl field && field.sym != null) {
                declare(field.sym, tree);
            }
            scan(tree);
        }

        private void declare(Symbol symbol, JCTree tree) {
            homeId = numbered(id(symbol), false);
            homeName = symbol.name.toString();
            ids.put(symbol, homeId);
            members.add(symbol);
            if ((symbol.flags() & Flags.GENERATEDCONSTR) == 0) {
                places.put(symbol, place(tree));
            }
        }

        private void noteImplicitCall(JCMethodDecl method) {
            var call = TreeInfo.firstConstructorCall(method);
            if (call != null && TreeInfo.isSuperCall(method.body.stats.head) && TreeInfo.getEndPos(call, unit.endPositions) < 0) {
                implicitCalls.put(method.sym, TreeInfo.symbol(call.meth));
            }
        }

        /** A record's accessors, equals, hashCode and toString have symbols but no trees. */
        private void addGenerated(ClassSymbol symbol) {
            if ((symbol.flags() & Flags.RECORD) != 0) {
                symbol.getEnclosedElements().stream()
                        .filter(member -> member instanceof MethodSymbol && !members.contains(member))
                        .forEach(members::add);
            }
        }

        private Place place(JCTree tree) {
            int end = Math.max(TreeInfo.getEndPos(tree, unit.endPositions), tree.pos);
            return new Place(source.offset(TreeInfo.getStartPos(tree)), source.offset(tree.pos), source.offset(end));
        }
    }
}
