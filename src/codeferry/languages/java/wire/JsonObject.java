package codeferry.wire;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A JSON object. A key that is left out reads as its type's empty value, as it does in Python. */
@SuppressWarnings({"serial", "unchecked"})
public final class JsonObject extends LinkedHashMap<String, Object> {
    public JsonObject with(String key, Object value) {
        put(key, value);
        return this;
    }

    public String text(String key) {
        return (String) getOrDefault(key, "");
    }

    public long number(String key) {
        return ((Number) getOrDefault(key, 0)).longValue();
    }

    public boolean flag(String key) {
        return (Boolean) getOrDefault(key, false);
    }

    public <T> List<T> list(String key) {
        return (List<T>) getOrDefault(key, List.of());
    }

    public <T> Map<String, T> map(String key) {
        return (Map<String, T>) getOrDefault(key, Map.of());
    }

    public JsonObject object(String key) {
        return (JsonObject) get(key);
    }
}
