package codeferry.driver.build;

import codeferry.driver.probes.Environment;
import codeferry.driver.probes.Stop;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Map;

/** Loads one copy of the project's classes, even where a library holds an older release of them. */
public final class ProjectLoader extends URLClassLoader {
    private final Map<String, byte[]> classes;

    public ProjectLoader(Map<String, byte[]> classes, URL[] resources, ClassLoader libraries) {
        super(resources, libraries);
        this.classes = classes;
        setDefaultAssertionStatus(true);
    }

    /** Whether a class came from the project's sources or tests, and not from a library or a generator. */
    public boolean compiled(Class<?> type) {
        return type.getClassLoader() == this && classes.containsKey(type.getName());
    }

    public Class<?> define(String name, byte[] bytes) {
        return defineClass(name, bytes, 0, bytes.length);
    }

    /** A folder reads as a listing of whichever part of the class path comes first, which tells nothing. */
    @Override
    public URL findResource(String name) {
        URL found = super.findResource(name);
        if (found != null && !Environment.effectsAllowed && new File(found.getPath()).isDirectory()) {
            throw Stop.voided("the resource is a folder");
        }
        return found;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = classes.get(name);
        if (bytes == null) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded == null ? define(name, bytes) : loaded;
        }
    }
}
