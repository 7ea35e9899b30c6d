import java.io.*;
import java.util.*;
import java.util.stream.*;

public class Idioms {
    enum Size { SMALL, MEDIUM, LARGE }

    static Map<String, Integer> counts() {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (String word : "b a c a d b a".split(" ")) {
            counts.merge(word, 1, Integer::sum);
        }
        return counts;
    }

    static String viewsChangeTheirMap() {
        Map<String, Integer> counts = counts();
        counts.keySet().remove("c");
        for (Iterator<Map.Entry<String, Integer>> entries = counts.entrySet().iterator(); entries.hasNext(); ) {
            Map.Entry<String, Integer> entry = entries.next();
            if (entry.getValue() == 1) {
                entries.remove();
            } else {
                entry.setValue(-entry.getValue());
            }
        }
        counts.values().removeIf(count -> count == -2);
        return counts.toString();
    }

    static String aViewInAVariableChangesItsMap() {
        Map<String, Integer> counts = counts();
        Set<String> words = counts.keySet();
        words.retainAll(List.of("a", "d"));
        return counts + " " + words;
    }

    static String anIteratorRemovesAsItGoes() {
        String left = "";
        List<Integer> numbers = List.of(1, 2, 4, 5, 6, 8, 9);
        for (Collection<Integer> items : List.of(new HashSet<>(numbers), new TreeSet<>(numbers), new ArrayDeque<>(numbers))) {
            for (Iterator<Integer> each = items.iterator(); each.hasNext(); ) {
                int number = each.next();
                if (each.hasNext() && number % 2 == 0) {
                    each.remove();
                }
            }
            left += items;
        }
        return left;
    }

    static String listsAndArraysAreKeys() {
        Set<List<Integer>> seen = new LinkedHashSet<>();
        seen.add(Arrays.asList(1, 2));
        seen.add(new ArrayList<>(List.of(1, 2)));
        Set<int[]> arrays = new HashSet<>();
        arrays.add(new int[] {1});
        arrays.add(new int[] {1});
        return seen + " " + seen.contains(List.of(1, 2)) + arrays.size();
    }

    static String constantFormatsAgree() {
        return String.format("%5d|%-5s|%05d|%,d|%+d|%x|%08X|%.2f|%8.3f|%e|%c|%b|%s|%%%n",
            42, "\uD83D\uDE00", -42, 1234567L, 7, -1, 255L, 0.125, -1.0005f, 12345.678, 'c', true, 0.1f);
    }

    static String aBuilderJoinsHalvesOfACharacter() {
        StringBuilder built = new StringBuilder("<");
        for (char unit : "a\uD83D\uDE00".toCharArray()) {
            built.append(unit);
        }
        built.append(1.0).append(built).append((String) null);
        StringBuilder listed = new StringBuilder();
        for (int number = 0; number < 3; number++) {
            if (listed.length() > 0) {
                listed.append(", ");
            }
            listed.append('#').append(number);
        }
        return built + " " + listed + listed.toString().length();
    }

    static String streamsGroupAndSort() {
        List<String> words = List.of("pear", "fig", "apple", "kiwi", "plum");
        Map<Integer, String> grouped = words.stream()
            .sorted(Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()))
            .collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.joining("+")));
        return grouped + " " + words.stream().filter(word -> word.startsWith("z")).findFirst()
            + IntStream.rangeClosed(1, 4).map(n -> n * n).average();
    }

    static String enumCollectionsKeepTheOrderOfDeclaration() {
        Map<Size, Integer> prices = new EnumMap<>(Size.class);
        prices.put(Size.LARGE, 3);
        prices.put(Size.SMALL, 1);
        return prices + " " + EnumSet.of(Size.LARGE, Size.MEDIUM) + EnumSet.complementOf(EnumSet.noneOf(Size.class)) + prices.get(null) + Size.valueOf("SMALL").ordinal();
    }

    static String emptyMatchesSplitAndReplace() {
        return Arrays.toString("a\uD83D\uDE00b".split("")) + "axxb".replaceAll("x*", "-") + "ab".replaceAll("|a", "-");
    }

    static String buffersAndCopiesPassEverythingOn() throws IOException {
        int[] numbers = {1, 2, 3, 4};
        System.arraycopy(numbers, 0, numbers, 1, 3);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer writer = new BufferedWriter(new OutputStreamWriter(new BufferedOutputStream(bytes), "UTF-8"))) {
            writer.write("\u00e9\r\n" + Arrays.toString(numbers));
        }
        InputStream input = new BufferedInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        return new BufferedReader(new InputStreamReader(input, "UTF-8")).lines().collect(Collectors.joining("|"));
    }

    static String aShuffleIndexesByARemainder() {
        char[] letters = "abcdefgh".toCharArray();
        int sum = Integer.MAX_VALUE - 300;
        try {
            for (int i = letters.length - 1; i > 0; i--) {
                sum += letters[i];
                int j = (sum + i) % i;
                letters[j] = letters[i];
            }
        } catch (IndexOutOfBoundsException overflowed) {
            return "!" + new String(letters);
        }
        return new String(letters);
    }

    static String aPatternMayAskWhereTheLastMatchEnded() {
        return String.join("|", "abcdefg".split("(?<=\\G.{3})")) + "  a b".replaceAll("\\G ", "_");
    }
}
