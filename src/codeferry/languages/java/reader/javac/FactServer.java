package codeferry.facts;

import codeferry.wire.JsonObject;
import codeferry.wire.Server;
import com.sun.source.util.JavacTask;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.api.JavacTaskPool;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Answers source files with what javac knows of them. The reply's shape is in facts.py. */
public final class FactServer {
    record Reply(
            List<Object> types, List<Object> symbols, Map<String, Scan.FileFacts> files,
            List<Analysis.Problem> problems) {}

    private List<String> libraries;
    private StandardJavaFileManager files;
    // Reusing a compiler keeps the JDK's classes loaded, which is most of the cost of a small file.
    private JavacTaskPool pool;

    public static void main(String[] arguments) {
        Server.serve(new FactServer()::answer);
    }

    private Reply answer(JsonObject request) throws IOException {
        use(request.list("libraries"));
        var sources = new ArrayList<Source>();
        request.<String>map("sources").forEach((path, text) -> sources.add(new Source(path, text)));
        try {
            return answer(new Analysis(sources, false));
        } catch (IllegalStateException compilerCrashed) {
            return answer(new Analysis(sources, true));
        }
    }

    private Reply answer(Analysis analysis) {
        return pool.getTask(
                Writer.nullWriter(), files, analysis.diagnostics, analysis.options(), null, analysis.sources,
                task -> describe(task, analysis));
    }

    private void use(List<String> wanted) throws IOException {
        if (wanted.equals(libraries)) {
            return;
        }
        if (files != null) {
            files.close();
        }
        libraries = wanted;
        files = ToolProvider.getSystemJavaCompiler().getStandardFileManager(null, Locale.ROOT, null);
        files.setLocation(StandardLocation.CLASS_PATH, wanted.stream().map(File::new).toList());
        files.setLocation(StandardLocation.SOURCE_PATH, List.of());
        pool = new JavacTaskPool(1);
    }

    private static Reply describe(JavacTask task, Analysis analysis) {
        var units = analysis.run(task);
        Types types = Types.instance(((BasicJavacTask) task).getContext());
        var outline = new Outline(types);
        units.forEach(outline::add);
        var catalogue = new Catalogue(types, outline, new Captures(types, units.values()));
        var described = new LinkedHashMap<String, Scan.FileFacts>();
        units.forEach((source, unit) -> described.put(source.path, new Scan(types, catalogue, source, unit).facts()));
        units.values().forEach(FactServer::forget);
        return new Reply(catalogue.typeFacts.rows, catalogue.rows, described, analysis.problems());
    }

    /** The pool leaves classes in their packages, where the next project would find them. */
    private static void forget(JCCompilationUnit unit) {
        for (JCTree tree : unit.defs) {
            if (tree instanceof JCClassDecl type && type.sym != null) {
                unit.packge.members().remove(type.sym);
            }
        }
    }
}
