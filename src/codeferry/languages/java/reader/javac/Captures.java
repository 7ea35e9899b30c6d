package codeferry.facts;

import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symbol.VarSymbol;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCMemberReference;
import com.sun.tools.javac.tree.JCTree.JCNewClass;
import com.sun.tools.javac.tree.TreeScanner;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Name;

/** What each inner, local or anonymous class takes from around it: an outer instance, and local variables. */
final class Captures extends TreeScanner {
    /** Code in `from` runs a constructor of `made`, with an instance of `outer` unless it names one. */
    private record Creation(ClassSymbol from, ClassSymbol made, ClassSymbol outer) {}

    /** The enclosing class whose instance a tree uses without naming it. */
    final Map<JCTree, ClassSymbol> instances = new IdentityHashMap<>();

    private final Types types;
    private final Set<ClassSymbol> usingOuter = new HashSet<>();
    private final Map<ClassSymbol, Set<VarSymbol>> variables = new HashMap<>();
    private final List<Creation> creations = new ArrayList<>();
    private ClassSymbol current;
    private boolean grew = true;

    Captures(Types types, Collection<JCCompilationUnit> units) {
        this.types = types;
        units.forEach(this::scan);
        while (grew) {
            grew = false;
            creations.forEach(this::supply);
        }
    }

    boolean usesOuter(ClassSymbol type) {
        return usingOuter.contains(type);
    }

    List<VarSymbol> variablesOf(ClassSymbol type) {
        return List.copyOf(variables.getOrDefault(type, Set.of()));
    }

    static ClassSymbol enclosing(ClassSymbol type) {
        return type.owner.enclClass();
    }

    /** The enclosing class whose instance a base's constructor is given. */
    ClassSymbol outerOfBase(ClassSymbol type) {
        return type.getSuperclass().tsym instanceof ClassSymbol base ? outerFor(base, enclosing(type)) : null;
    }

    @Override
    public void visitClassDef(JCClassDecl tree) {
        if (tree.sym == null) {
            return;
        }
        ClassSymbol around = current;
        current = tree.sym;
        if (current.getSuperclass().tsym instanceof ClassSymbol base) {
            creations.add(new Creation(current, base, outerOfBase(current)));
        }
        super.visitClassDef(tree);
        current = around;
    }

    @Override
    public void visitIdent(JCIdent tree) {
        Symbol symbol = tree.sym;
        if (current == null || isSelf(tree.name) || !(symbol instanceof VarSymbol || symbol instanceof MethodSymbol)) {
            return;
        }
        if (symbol instanceof VarSymbol variable && !(symbol.owner instanceof ClassSymbol)) {
            use(current, variable);
        } else if (!symbol.isStatic()) {
            ClassSymbol holder = current;
            while (holder != null && !symbol.isMemberOf(holder, types)) {
                holder = enclosing(holder);
            }
            useInstance(tree, holder);
        }
    }

    @Override
    public void visitSelect(JCFieldAccess tree) {
        super.visitSelect(tree);
        if (isSelf(tree.name) && tree.selected.type != null && tree.selected.type.tsym instanceof ClassSymbol named) {
            useInstance(tree, encloses(named, current) ? named : current);
        }
    }

    @Override
    public void visitNewClass(JCNewClass tree) {
        super.visitNewClass(tree);
        create(tree, tree.constructor, tree.encl != null && tree.def == null);
    }

    @Override
    public void visitReference(JCMemberReference tree) {
        super.visitReference(tree);
        create(tree, tree.sym, false);
    }

    private void create(JCTree tree, Symbol constructor, boolean namesOuter) {
        if (constructor != null && constructor.isConstructor() && constructor.owner instanceof ClassSymbol made) {
            ClassSymbol outer = namesOuter ? null : outerFor(made, current);
            instances.put(tree, outer);
            creations.add(new Creation(current, made, outer));
        }
    }

    private ClassSymbol outerFor(ClassSymbol made, ClassSymbol innermost) {
        if (!(made.owner instanceof ClassSymbol)) {
            return enclosing(made);
        }
        ClassSymbol outer = innermost;
        while (outer != null && !outer.isSubClass(made.owner, types)) {
            outer = enclosing(outer);
        }
        return outer;
    }

    private void supply(Creation creation) {
        if (usesOuter(creation.made)) {
            reach(creation.from, creation.outer);
        }
        variablesOf(creation.made).forEach(variable -> use(creation.from, variable));
    }

    private void useInstance(JCTree tree, ClassSymbol holder) {
        instances.put(tree, holder);
        reach(current, holder);
    }

    /** As in javac, the outermost class within the variable's scope holds it, and constants are not held. */
    private void use(ClassSymbol from, VarSymbol variable) {
        ClassSymbol home = variable.enclClass();
        if (from == home || variable.getConstValue() != null || !encloses(home, from)) {
            return;
        }
        ClassSymbol holder = from;
        while (enclosing(holder) != home) {
            holder = enclosing(holder);
        }
        grew |= variables.computeIfAbsent(holder, type -> new LinkedHashSet<>()).add(variable);
        reach(from, holder);
    }

    private void reach(ClassSymbol from, ClassSymbol to) {
        if (encloses(to, from)) {
            for (ClassSymbol type = from; type != to; type = enclosing(type)) {
                grew |= usingOuter.add(type);
            }
        }
    }

    private static boolean encloses(ClassSymbol outer, ClassSymbol inner) {
        return inner != null && (inner == outer || encloses(outer, enclosing(inner)));
    }

    private static boolean isSelf(Name name) {
        return name.contentEquals("this") || name.contentEquals("super");
    }
}
