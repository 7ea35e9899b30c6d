import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

class Boxes {
    private static String kind(Object value) {
        if (value instanceof String) return "text";
        if (value instanceof Character) return "char";
        if (value instanceof Integer) return "int";
        if (value instanceof Long) return "long " + value.hashCode();
        if (value instanceof Float) return "float " + value;
        return value instanceof java.net.InetAddress ? "address" : "other";
    }

    static String boxesKeepTheirTypes() {
        Long wide = 5L;
        int narrowed = (int) (long) wide;
        List<String> kinds = new ArrayList<>();
        for (Object each : List.of("a", 'a', 5, -5L, narrowed, 0.1f, 0.1, true)) kinds.add(kind(each));
        return kinds.toString();
    }

    static class Settings extends HashMap<String, Object> {
        void put(int key, Object value) { put("#" + key, value); }

        int keys() { return keySet().size(); }
    }

    static String anOverloadDoesNotHideTheBasesMethod() {
        Settings settings = new Settings();
        settings.put(1, "one");
        settings.put("two", 2);
        return settings.get("#1") + " " + settings.keys();
    }

    static String aHandlerForAnUnmappedErrorCatchesNothingElse() {
        try {
            throw new java.io.IOException("plain");
        } catch (java.net.UnknownHostException error) {
            return "host";
        } catch (java.io.IOException error) {
            return error.getMessage();
        }
    }
}
