package codeferry.facts;

import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCAnnotation;
import com.sun.tools.javac.tree.JCTree.JCAssign;
import com.sun.tools.javac.tree.JCTree.JCAssignOp;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCEnhancedForLoop;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCFunctionalExpression;
import com.sun.tools.javac.tree.JCTree.JCInstanceOf;
import com.sun.tools.javac.tree.JCTree.JCMemberReference;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCNewClass;
import com.sun.tools.javac.tree.JCTree.JCTypeUnion;
import com.sun.tools.javac.tree.JCTree.JCUnary;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeScanner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Notes the type of each expression in a file and what each name or call refers to, by its span. */
final class Scan extends TreeScanner {
    record FileFacts(List<Integer> classes, List<List<Object>> spans) {}

    private static final class Fact {
        Type type;
        Symbol symbol;
        Object constant;
        Symbol instance;
        Type operand;
        Type varargs;
        Type function;
        boolean unbound;
    }

    private final Types types;
    private final Catalogue catalogue;
    private final Source source;
    private final JCCompilationUnit unit;
    private final List<List<Object>> spans = new ArrayList<>();

    Scan(Types types, Catalogue catalogue, Source source, JCCompilationUnit unit) {
        this.types = types;
        this.catalogue = catalogue;
        this.source = source;
        this.unit = unit;
    }

    FileFacts facts() {
        var classes = new ArrayList<Integer>();
        for (JCTree tree : unit.defs) {
            if (tree instanceof JCClassDecl type && catalogue.defines(type.sym)) {
                classes.add(catalogue.number(type.sym));
                scan(type);
            }
        }
        catalogue.describeAll();
        return new FileFacts(classes, spans);
    }

    @Override
    public void scan(JCTree tree) {
        super.scan(tree);
        if (tree instanceof JCExpression expression && expression.type != null) {
            add(tree, describe(expression));
        }
        if (stored(tree) != null) {
            catalogue.reassigned.add(TreeInfo.symbol(TreeInfo.skipParens(stored(tree))));
        }
    }

    private static JCExpression stored(JCTree tree) {
        if (tree instanceof JCUnary unary) {
            return unary.getTag().isIncOrDecUnaryOp() ? unary.arg : null;
        }
        return tree instanceof JCAssign plain ? plain.lhs : tree instanceof JCAssignOp compound ? compound.lhs : null;
    }

    /** A variable's fact is at its name. An enum member's creation, which has no text, is just before it. */
    @Override
    public void visitVarDef(JCVariableDecl tree) {
        scan(tree.mods);
        scan(tree.init);
        if (tree.sym == null || tree.sym.type == null) {
            return;
        }
        if (tree.sym.isEnum() && tree.init instanceof JCNewClass creation) {
            add(tree.pos, tree.pos, describe(creation));
        }
        if (tree.vartype instanceof JCTypeUnion union) {
            scan(union.alternatives);
        }
        var fact = new Fact();
        fact.type = tree.sym.type;
        fact.symbol = tree.sym;
        add(tree.pos, tree.pos + tree.name.toString().length(), fact);
    }

    /** The loop's own fact has the type of the elements. */
    @Override
    public void visitForeachLoop(JCEnhancedForLoop tree) {
        super.visitForeachLoop(tree);
        if (tree.expr.type != null) {
            var fact = new Fact();
            fact.type = elementOf(types.cvarUpperBound(tree.expr.type));
            add(tree, fact);
        }
    }

    private Type elementOf(Type items) {
        if (types.isArray(items)) {
            return types.elemtype(items);
        }
        return types.closure(items).stream()
                .filter(each -> each.tsym.toString().equals("java.lang.Iterable") && each.isParameterized())
                .map(each -> types.wildUpperBound(each.getTypeArguments().head))
                .findFirst()
                .orElse(null);
    }

    private Fact describe(JCExpression tree) {
        var fact = new Fact();
        fact.type = tree.type;
        fact.constant = tree.type == null ? null : tree.type.constValue();
        fact.instance = catalogue.captures.instances.get(tree);
        if (tree instanceof JCMethodInvocation call) {
            fact.symbol = unlessGuessed(TreeInfo.symbol(call.meth), call.args);
            fact.instance = catalogue.captures.instances.get(call.meth);
            fact.operand = call.meth.type;
            fact.varargs = call.varargsElement;
        } else if (tree instanceof JCNewClass creation) {
            fact.symbol = unlessGuessed(creation.constructor, creation.args);
            fact.operand = creation.constructorType;
            fact.varargs = creation.varargsElement;
        } else if (tree instanceof JCFunctionalExpression function) {
            describeFunction(function, fact);
        } else if (tree instanceof JCInstanceOf test) {
            fact.operand = test.getType() == null ? null : test.getType().type;
        } else if (tree instanceof JCFieldAccess access && access.name.contentEquals("class")) {
            fact.operand = access.selected.type;
        } else {
            fact.symbol = TreeInfo.symbol(tree instanceof JCAnnotation annotation ? annotation.annotationType : tree);
        }
        return fact;
    }

    private void describeFunction(JCFunctionalExpression tree, Fact fact) {
        if (tree.target != null && !tree.target.isErroneous() && types.isFunctionalInterface(tree.target)) {
            fact.function = tree.getDescriptorType(types);
        }
        if (tree instanceof JCMemberReference reference) {
            fact.symbol = reference.sym;
            fact.operand = reference.referentType;
            fact.varargs = reference.varargsElement;
            fact.unbound = reference.kind == JCMemberReference.ReferenceKind.UNBOUND;
        }
    }

    /** An argument of no known type fits every overload, so javac's choice among them means nothing. */
    private static Symbol unlessGuessed(Symbol method, List<JCExpression> arguments) {
        return arguments.stream().anyMatch(each -> each.type == null || each.type.isErroneous()) ? null : method;
    }

    private void add(JCTree tree, Fact fact) {
        int end = TreeInfo.getEndPos(tree, unit.endPositions);
        if (end >= 0) {
            add(TreeInfo.getStartPos(tree), end, fact);
        }
    }

    private void add(int start, int end, Fact fact) {
        TypeFacts typeFacts = catalogue.typeFacts;
        spans.add(Arrays.asList(
                source.offset(start), source.offset(end), typeFacts.number(fact.type), catalogue.number(fact.symbol),
                Catalogue.constant(fact.constant), catalogue.number(fact.instance), typeFacts.number(fact.operand),
                typeFacts.number(fact.varargs), typeFacts.number(fact.function), fact.unbound));
    }
}
