package codeferry.facts;

import static com.sun.tools.javac.util.List.nil;

import com.sun.source.util.JavacTask;
import com.sun.tools.javac.tree.JCTree.JCBlock;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeScanner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;

/**
 * One run of javac that goes on past errors, which it was not built to do and may crash on. So bodies
 * with syntax errors are emptied first. A cautious run drops such files whole, and skips flow analysis.
 */
final class Analysis {
    record Problem(String file, long line, int at, String message) {}

    final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    final List<Source> sources;

    private final boolean cautious;

    Analysis(List<Source> sources, boolean cautious) {
        this.sources = sources;
        this.cautious = cautious;
    }

    List<String> options() {
        return List.of(
                "-proc:none", "-nowarn", "-Xlint:none", "-Xmaxerrs", "100000", "-XDallowStringFolding=false",
                "-XDshould-stop.ifError=" + (cautious ? "ATTR" : "FLOW"));
    }

    Map<Source, JCCompilationUnit> run(JavacTask task) {
        try {
            var units = new LinkedHashMap<Source, JCCompilationUnit>();
            task.parse().forEach(unit -> units.put(sources.get(units.size()), (JCCompilationUnit) unit));
            for (var error : errors()) {
                if (error.getSource() instanceof Source source) {
                    prune(units.get(source), error.getPosition());
                }
            }
            task.analyze();
            return units;
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }

    List<Problem> problems() {
        var problems = new ArrayList<Problem>();
        for (var error : errors()) {
            String message = error.getMessage(Locale.ROOT);
            problems.add(error.getSource() instanceof Source source
                    ? new Problem(source.path, error.getLineNumber(), source.offset((int) error.getPosition()), message)
                    : new Problem("", 0, 0, message));
        }
        return problems;
    }

    private List<Diagnostic<? extends JavaFileObject>> errors() {
        return diagnostics.getDiagnostics().stream().filter(each -> each.getKind() == Diagnostic.Kind.ERROR).toList();
    }

    private void prune(JCCompilationUnit unit, long error) {
        if (cautious) {
            unit.defs = nil();
        }
        unit.accept(new TreeScanner() {
            @Override
            public void visitBlock(JCBlock body) {
                if (body.pos <= error && error <= TreeInfo.getEndPos(body, unit.endPositions)) {
                    body.stats = nil();
                }
            }
        });
    }
}
