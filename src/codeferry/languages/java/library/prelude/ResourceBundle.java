package codeferry.prelude;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.MissingResourceException;
import java.util.Properties;
import java.util.Set;

/** Messages from properties files, the more particular ones laid over the more general. */
class ResourceBundle {
    private final Properties messages = new Properties();

    static ResourceBundle getBundle(String name) {
        return getBundle(name, Locale.getDefault());
    }

    static ResourceBundle getBundle(String name, Locale locale) {
        ResourceBundle bundle = new ResourceBundle();
        String stem = name.replace('.', '/');
        if (!(bundle.load(stem) | bundle.load(stem + "_" + locale.getLanguage()) | bundle.load(stem + "_" + locale))) {
            throw new MissingResourceException("Can't find bundle for base name " + name + ", locale " + locale, name, "");
        }
        return bundle;
    }

    static ResourceBundle getBundle(String name, Locale locale, ClassLoader loader) {
        return getBundle(name, locale);
    }

    java.util.Enumeration<String> getKeys() {
        return java.util.Collections.enumeration(keySet());
    }

    Object getObject(String key) {
        return getString(key);
    }

    String getString(String key) {
        if (!containsKey(key)) {
            throw new MissingResourceException("Can't find resource for key " + key, "", key);
        }
        return messages.getProperty(key);
    }

    boolean containsKey(String key) {
        return messages.containsKey(key);
    }

    Set<String> keySet() {
        return messages.stringPropertyNames();
    }

    private boolean load(String stem) {
        InputStream stream = ClassLoader.getSystemResourceAsStream(stem + ".properties");
        if (stream == null) {
            return false;
        }
        try (InputStreamReader reader = new InputStreamReader(stream, "UTF-8")) {
            messages.load(reader);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        return true;
    }
}
