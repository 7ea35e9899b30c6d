import java.io.*;
import java.util.*;

public class Subclasses {
    static class Squares extends AbstractList<Integer> {
        public Integer get(int index) { return index * index; }
        public int size() { return 4; }
    }

    static class Cells extends AbstractList<String> implements RandomAccess {
        final List<String> cells = new ArrayList<>();
        public String get(int index) { return cells.get(index); }
        public int size() { return cells.size(); }
        public String set(int index, String cell) { return cells.set(index, cell); }
        public void add(int index, String cell) { cells.add(index, cell); }
        public String remove(int index) { return cells.remove(index); }
    }

    static class Bag extends AbstractSet<Integer> {
        final List<Integer> members = new ArrayList<>();
        public Iterator<Integer> iterator() { return members.iterator(); }
        public int size() { return members.size(); }
        public boolean add(Integer member) { return !contains(member) && members.add(member); }
    }

    static class Pairs extends AbstractMap<String, Integer> {
        final Set<Entry<String, Integer>> pairs = new LinkedHashSet<>();
        public Set<Entry<String, Integer>> entrySet() { return pairs; }
        public Integer put(String key, Integer value) {
            Integer old = remove(key);
            pairs.add(new SimpleEntry<>(key, value));
            return old;
        }
    }

    static class Lower extends Scores implements Map<String, Integer> {
        public Integer put(String key, Integer value) { return super.put(key.toLowerCase(), value); }
        public Integer get(Object key) { return super.get(key.toString().toLowerCase()); }
        public boolean containsKey(Object key) { return super.containsKey(key.toString().toLowerCase()); }
    }

    static class Scores extends LinkedHashMap<String, Integer> {}

    static class Recent extends LinkedHashMap<String, Integer> {
        Recent() { super(16, 0.75f, true); }
        protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) { return size() > 2; }
    }

    static class Positive extends ArrayList<Integer> {
        public boolean add(Integer number) { return number > 0 && super.add(number); }
        public int size() { return super.size(); }
    }

    static class Shouting implements Appendable {
        final StringBuilder heard = new StringBuilder();
        public Appendable append(CharSequence text) { heard.append(text.toString().toUpperCase()); return this; }
        public Appendable append(char letter) { return append(String.valueOf(letter)); }
        public Appendable append(CharSequence text, int start, int stop) { return append(text.subSequence(start, stop)); }
    }

    static class Counting extends Writer {
        int count;
        public void write(char[] chars, int start, int length) { count += length; }
        public void flush() {}
        public void close() { count = -count; }
    }

    static class Refused extends IllegalStateException {
        Refused(String why, Throwable cause) { super(why, cause); }
    }

    static class Half extends Number {
        public int intValue() { return 300; }
        public long longValue() { return 1; }
        public float floatValue() { return 0.5f; }
        public double doubleValue() { return 0.5; }
    }

    static String aNumberAnswersForEachWidth() {
        Object half = new Half();
        return half instanceof Number number
            ? number.intValue() + " " + number.longValue() + " " + number.byteValue() + " " + number.doubleValue()
            : "";
    }

    static String aListNeedsOnlyItemsAndASize() {
        List<Integer> squares = new Squares();
        return squares + " " + squares.indexOf(4) + squares.contains(5) + squares.equals(List.of(0, 1, 4, 9));
    }

    static String aListChangesThroughItsOwnMethods() {
        List<String> cells = new Cells();
        cells.addAll(List.of("c", "a", "b", "d"));
        cells.remove(3);
        Collections.sort(cells);
        cells.remove("b");
        return cells + " " + cells.set(0, "z") + cells;
    }

    static String aSetIsWalkedByItsIterator() {
        Set<Integer> bag = new Bag();
        bag.addAll(List.of(3, 1, 3, 2, 8));
        bag.remove(1);
        bag.removeIf(member -> member > 5);
        return bag + " " + bag.add(2) + bag.equals(Set.of(2, 3));
    }

    static String aMapNeedsOnlyItsEntries() {
        Map<String, Integer> pairs = new Pairs();
        pairs.put("a", 1);
        pairs.put("b", 2);
        pairs.merge("a", 5, Integer::sum);
        return pairs + " " + pairs.get("c") + pairs.getOrDefault("b", 0) + pairs.size() + pairs.values();
    }

    static String anOverrideIsCalledThroughTheInterface() {
        Map<String, Integer> lower = new Lower();
        lower.put("Key", 1);
        List<Integer> positive = new Positive();
        positive.add(-1);
        positive.add(2);
        return lower + " " + lower.get("KEY") + lower.containsKey("kEy") + positive + positive.size();
    }

    static String aCacheDropsWhatWasUsedLongestAgo() {
        Map<String, Integer> recent = new Recent();
        recent.put("a", 1);
        recent.put("b", 2);
        recent.get("a");
        recent.put("c", 3);
        return recent.toString();
    }

    static String textReachesAnAppendableAndAWriter() throws IOException {
        Shouting shouting = new Shouting();
        Appendable appendable = shouting;
        appendable.append("a").append('b').append("xcx", 1, 2);
        Counting counting = new Counting();
        try (PrintWriter printer = new PrintWriter(counting)) {
            printer.println("a\uD83D\uDE00");
        }
        return shouting.heard + " " + counting.count;
    }

    static String anErrorKeepsItsNameAndCause() {
        Exception refused = new Refused("no", new IOException("full"));
        return refused + " " + refused.getCause() + " " + new Refused(null, null) + refused.getClass().getSimpleName();
    }
}
