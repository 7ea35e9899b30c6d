import java.util.*;

public class Main {
    static class Bag {
        private final List<String> items;
        private String label = "first";
        private int[] counts = new int[2];

        Bag(List<String> items) { this.items = items; }

        List<String> items() { return items; }

        int[] counts() { return counts; }

        String relabel(String old) {
            label = "a label that is too long to be stored inline";
            return old + "/" + label.length();
        }

        int replace(int[] old) {
            counts = new int[5];
            old[0]++;
            return old[0] + counts.length;
        }

        String both() { return relabel(label) + replace(counts); }
    }

    static class Node {
        Node next;
        final int value;

        Node(int value, Node next) { this.value = value; this.next = next; }
    }

    static int calls;

    static int next() { return ++calls; }

    static String pair(int first, int second) { return first + "," + second; }

    static void bump(int[] numbers) { numbers[0]++; }

    static int[] larger(int[] one, int[] other) { return one[0] > other[0] ? one : other; }

    static int grow(List<List<Integer>> rows) {
        for (int i = 0; i < 20; i++) rows.add(new ArrayList<>());
        return rows.size();
    }

    static void subsets(int from, List<Long> chosen, List<List<Long>> found) {
        found.add(new ArrayList<>(chosen));
        for (long i = from; i < 3; i++) {
            chosen.add(i);
            subsets((int) i + 1, chosen, found);
            chosen.remove(chosen.size() - 1);
        }
    }

    public static void main(String[] args) {
        int[] one = {1}, other = {5};
        bump(one);
        larger(one, other)[0] = 9;
        System.out.println(one[0] + " " + other[0]);

        long[] previous = {1, 1}, current = new long[2];
        for (int turn = 0; turn < 3; turn++) {
            current[0] = previous[0] + previous[1];
            current[1] = previous[0];
            long[] spare = previous;
            previous = current;
            current = spare;
        }
        System.out.println(Arrays.toString(previous));

        double[][] grid = new double[2][2];
        double[] row = grid[1];
        row[0] = 0.5;
        System.out.println(Arrays.deepToString(grid));

        char[][] twice = new char[2][];
        twice[0] = twice[1] = new char[] {'a'};
        twice[0][0] = 'b';
        System.out.println(twice[1][0]);

        List<String> names = new ArrayList<>();
        Bag bag = new Bag(names);
        names.add("x");
        bag.items().add("y");
        bump(bag.counts());
        System.out.println(names + " " + bag.both());

        Map<String, List<Character>> groups = new TreeMap<>();
        for (String word : "pear fig plum".split(" ")) {
            List<Character> group = groups.get(word.substring(0, 1));
            if (group == null) {
                group = new ArrayList<>();
                groups.put(word.substring(0, 1), group);
            }
            group.add(word.charAt(1));
        }
        System.out.println(groups + " " + groups.get("z"));

        List<List<Integer>> rows = new ArrayList<>();
        rows.add(new ArrayList<>());
        rows.get(0).add(grow(rows));
        System.out.println(rows.get(0));

        List<List<Long>> found = new ArrayList<>();
        subsets(0, new ArrayList<>(), found);
        System.out.println(found);

        Set<Integer> seen = new LinkedHashSet<>(List.of(5, 2, 8, 3));
        for (Iterator<Integer> rest = seen.iterator(); rest.hasNext(); ) {
            if (rest.next() % 2 == 0) rest.remove();
        }
        Runnable more = () -> seen.add(next());
        more.run();
        System.out.println(seen + " " + pair(next(), next()) + " " + (calls + next() * calls));

        List<String> view = Collections.unmodifiableList(names);
        try {
            view.add("z");
        } catch (UnsupportedOperationException e) {
            System.out.println("read-only " + view.size());
        }

        Node head = new Node(1, new Node(2, null));
        try {
            System.out.println(head.next.value + head.next.next.value);
        } catch (NullPointerException e) {
            System.out.println("null");
        }
    }
}
