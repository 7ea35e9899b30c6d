package codeferry.driver.build;

import com.sun.tools.javac.api.JavacTaskPool;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles in memory. What does not compile is cut out, until the rest does. */
public final class Compiler {
    public record Problem(String file, long line, String message) {}

    public record ClassFile(String source, byte[] bytes) {}

    public record Result(Map<String, ClassFile> classes, List<Problem> problems) {}

    private static final int ROUNDS_OF_CUTTING = 12;
    private static final List<String> OPTIONS = List.of(
            "-proc:none", "-parameters", "-g", "-nowarn", "-Xlint:none", "-Xmaxerrs", "100000",
            "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline");

    private final Map<String, ClassFile> output = new TreeMap<>();
    private final JavaFileManager files;
    private JavacTaskPool pool = new JavacTaskPool(1);

    public Compiler(List<String> classPath) throws IOException {
        var standard = ToolProvider.getSystemJavaCompiler().getStandardFileManager(null, null, null);
        standard.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath.stream().map(Path::of).toList());
        standard.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
        files = new InMemory(standard);
    }

    public Result compile(Map<String, String> sources) throws IOException {
        var remaining = new TreeMap<>(sources);
        var problems = new LinkedHashMap<String, Problem>();
        for (int round = 0; !remaining.isEmpty(); round++) {
            var positions = new HashMap<String, List<Long>>();
            for (var error : attempt(remaining)) {
                if (!(error.getSource() instanceof Source source)) {
                    throw new IOException(error.getMessage(Locale.ROOT));
                }
                var problem = new Problem(source.path, error.getLineNumber(), error.getMessage(Locale.ROOT));
                problems.putIfAbsent(source.path + ":" + problem.line, problem);
                positions.computeIfAbsent(source.path, path -> new ArrayList<>()).add(error.getPosition());
            }
            if (positions.isEmpty()) {
                return new Result(new TreeMap<>(output), List.copyOf(problems.values()));
            }
            for (var broken : positions.entrySet()) {
                var source = new Source(broken.getKey(), remaining.remove(broken.getKey()));
                String rest = round < ROUNDS_OF_CUTTING ? Excision.cut(source, broken.getValue()) : source.text;
                if (!rest.equals(source.text)) {
                    remaining.put(source.path, rest);
                }
            }
        }
        return new Result(Map.of(), List.copyOf(problems.values()));
    }

    private List<Diagnostic<? extends JavaFileObject>> attempt(Map<String, String> sources) {
        var errors = new ArrayList<Diagnostic<? extends JavaFileObject>>();
        DiagnosticListener<JavaFileObject> listener = diagnostic -> {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(diagnostic);
            }
        };
        var units = sources.entrySet().stream().map(each -> new Source(each.getKey(), each.getValue())).toList();
        output.clear();
        pool.getTask(Writer.nullWriter(), files, listener, OPTIONS, null, units, task -> task.call());
        // A reused compiler saves most of the time on one small file, but it remembers packages' members.
        if (sources.size() > 1 || !errors.isEmpty()) {
            pool = new JavacTaskPool(1);
        }
        return errors;
    }

    static final class Source extends SimpleJavaFileObject {
        final String path;
        final String text;

        Source(String path, String text) {
            super(URI.create("memory:/source"), Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public URI toUri() {
            return Path.of("/", path).toUri();
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind wanted) {
            // Any class may be public in any file, but javac also tells these two files by their names.
            return !simpleName.endsWith("-info") || path.endsWith(simpleName + ".java");
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    private final class InMemory extends ForwardingJavaFileManager<StandardJavaFileManager> {
        InMemory(StandardJavaFileManager standard) {
            super(standard);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject source) {
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            output.put(name, new ClassFile(source.getName(), toByteArray()));
                        }
                    };
                }
            };
        }
    }
}
