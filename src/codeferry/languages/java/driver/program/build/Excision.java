package codeferry.driver.build;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/**
 * Cuts out the least that holds each compiler error: an import, an annotation, a body, a member or a class.
 * A body that is cut throws a LinkageError. Every line keeps its number.
 */
final class Excision {
    private record Cut(int start, int end, String replacement) {}

    private static final String THROW = "throw new java.lang.LinkageError(\"it does not compile\");";
    private static final Pattern CONSTRUCTOR_CALL = Pattern.compile("(this|super)\\s*\\(");

    private final String text;
    private final CompilationUnitTree unit;
    private final SourcePositions positions;

    private Excision(Compiler.Source source) throws IOException {
        var task = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(Writer.nullWriter(), null, ignored -> {}, List.of("-proc:none"), null, List.of(source));
        text = source.text;
        unit = task.parse().iterator().next();
        positions = Trees.instance(task).getSourcePositions();
    }

    /** The text is unchanged when nothing smaller than the file holds the errors. */
    static String cut(Compiler.Source source, List<Long> errors) throws IOException {
        var excision = new Excision(source);
        List<Cut> cuts = errors.stream()
                .map(excision::around)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingInt(Cut::start).thenComparingInt(cut -> -cut.end))
                .toList();
        var rest = new StringBuilder();
        int copied = 0;
        for (Cut cut : cuts) {
            if (cut.start >= copied) {
                rest.append(source.text, copied, cut.start).append(cut.replacement);
                rest.append(source.text.substring(cut.start, cut.end).replaceAll("[^\n]", ""));
                copied = cut.end;
            }
        }
        return rest.append(source.text.substring(copied)).toString();
    }

    private Cut around(long error) {
        return holder(unit.getImports(), error)
                .map(this::whole)
                .or(() -> holder(unit.getTypeDecls(), error).map(type -> inMember(type, error)))
                .orElse(null);
    }

    private Cut inMember(Tree member, long error) {
        var annotation = modifiers(member).flatMap(modifiers -> holder(modifiers.getAnnotations(), error));
        if (annotation.isPresent()) {
            return whole(annotation.get());
        }
        if (member instanceof ClassTree type) {
            return holder(type.getMembers(), error).map(inner -> inMember(inner, error)).orElse(whole(type));
        }
        if (member instanceof MethodTree method) {
            return inMethod(method, error);
        }
        if (member instanceof BlockTree block && !isCut(block)) {
            return new Cut(text.indexOf('{', start(block)) + 1, end(block) - 1, "if (true) " + THROW);
        }
        return whole(member);
    }

    private Cut inMethod(MethodTree method, long error) {
        BlockTree body = method.getBody();
        if (body == null || !holds(body, error) || isCut(body)) {
            return holder(method.getParameters(), error)
                    .flatMap(parameter -> holder(parameter.getModifiers().getAnnotations(), error))
                    .map(this::whole)
                    .orElse(whole(method));
        }
        StatementTree first = body.getStatements().isEmpty() ? null : body.getStatements().get(0);
        boolean keepsFirst = first != null && !holds(first, error)
                && CONSTRUCTOR_CALL.matcher(text).region(start(first), end(first)).lookingAt();
        return new Cut(keepsFirst ? end(first) : start(body) + 1, end(body) - 1, THROW);
    }

    private static Optional<ModifiersTree> modifiers(Tree member) {
        if (member instanceof ClassTree type) {
            return Optional.of(type.getModifiers());
        }
        if (member instanceof MethodTree method) {
            return Optional.of(method.getModifiers());
        }
        return member instanceof VariableTree field ? Optional.of(field.getModifiers()) : Optional.empty();
    }

    private boolean isCut(BlockTree body) {
        return text.substring(start(body), end(body)).contains(THROW);
    }

    private <T extends Tree> Optional<T> holder(List<T> trees, long error) {
        return trees.stream().filter(tree -> holds(tree, error)).findFirst();
    }

    private boolean holds(Tree tree, long error) {
        return start(tree) >= 0 && start(tree) <= error && error < end(tree);
    }

    private Cut whole(Tree tree) {
        return new Cut(start(tree), end(tree), "");
    }

    private int start(Tree tree) {
        return (int) positions.getStartPosition(unit, tree);
    }

    private int end(Tree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }
}
