package codeferry.prelude;

import java.util.HashMap;
import java.util.Map;

/** Replaces, from left to right, the longest key that is found at each place. */
class LookupTranslator {
    private final Map<String, String> replacements = new HashMap<>();
    private int longest;

    LookupTranslator(Map<CharSequence, CharSequence> lookup) {
        for (Map.Entry<CharSequence, CharSequence> entry : lookup.entrySet()) {
            String key = entry.getKey().toString();
            replacements.put(key, entry.getValue().toString());
            longest = Math.max(longest, key.length());
        }
    }

    String translate(CharSequence input) {
        if (input == null) {
            return null;
        }
        String text = input.toString();
        StringBuilder result = new StringBuilder();
        int start = 0;
        while (start < text.length()) {
            int end = Math.min(start + Math.max(longest, 1), text.length());
            while (end > start + 1 && !replacements.containsKey(text.substring(start, end))) {
                end--;
            }
            String part = text.substring(start, end);
            result.append(replacements.getOrDefault(part, part));
            start = end;
        }
        return result.toString();
    }
}
