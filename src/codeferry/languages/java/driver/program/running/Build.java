package codeferry.driver.running;

import codeferry.driver.build.Catalogue;
import codeferry.driver.build.ProjectLoader;
import codeferry.driver.instrument.ProbeTable;
import codeferry.driver.values.Heap;
import java.net.URL;
import java.util.Map;
import java.util.Set;

/** An instrumented project, of which any number of copies can be loaded. */
public record Build(
        Catalogue catalogue, Map<String, String> libraryTypes, Map<String, byte[]> classes, Set<String> sourceClasses,
        ProbeTable probes, boolean traced, URL[] resources, ClassLoader libraries) {

    /** A new copy, in which no class is initialised yet. */
    public Heap load() {
        return new Heap(catalogue, libraryTypes, new ProjectLoader(classes, resources, libraries));
    }
}
