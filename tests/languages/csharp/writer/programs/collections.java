import java.util.*;
import java.util.stream.*;

public class Main {
    static double total(List<? extends Number> all) {
        double sum = 0;
        for (Number each : all) sum += each.doubleValue();
        return sum;
    }

    public static void main(String[] args) {
        Map<String, Integer> stock = new LinkedHashMap<>();
        for (String name : "pear,fig,plum".split(",")) stock.put(name, name.length());
        stock.remove("pear");
        stock.put(null, 0);
        stock.merge("fig", 4, Integer::sum);
        for (Map.Entry<String, Integer> each : stock.entrySet()) each.setValue(each.getValue() * 2);
        System.out.println(stock + " " + stock.get("pear") + " " + stock.getOrDefault("kiwi", -1));
        stock.values().removeIf(count -> count == 0);
        for (Iterator<String> names = stock.keySet().iterator(); names.hasNext(); ) {
            if (names.next().startsWith("p")) names.remove();
        }
        System.out.println(stock);

        List<Integer> counts = new ArrayList<>(Arrays.asList(5, 3, 9, 1));
        for (int count : counts) counts.set(0, count);
        counts.subList(1, 3).clear();
        System.out.println(counts + " " + total(counts) + " " + counts.equals(List.of(1, 1)));
        Set<List<Integer>> seen = new HashSet<>();
        System.out.println(seen.add(List.of(1, 2)) + " " + seen.add(new ArrayList<>(List.of(1, 2))));

        Deque<Character> line = new ArrayDeque<>();
        for (char each = 'a'; each < 'm'; each++) line.push(each);
        line.addLast('z');
        Queue<int[]> heap = new PriorityQueue<>((a, b) -> b[0] - a[0]);
        for (int each : new int[] {4, 8, 6}) heap.add(new int[] {each});
        System.out.println(line.pop() + "" + line.pollLast() + line.size() + heap.poll()[0] + heap.peek()[0]);

        TreeMap<String, Integer> sorted = new TreeMap<>(Map.of("b", 1, "a", 2, "B", 3));
        TreeSet<Integer> numbers = new TreeSet<>(List.of(10, 20));
        System.out.println(sorted + sorted.floorKey("az") + numbers.higher(10) + numbers.lower(10));
        Map<Integer, String> groups = Stream.of("bb", "a", "cc", "d")
                .sorted(Comparator.comparing(String::length).reversed())
                .collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.joining("+")));
        System.out.println(groups);
    }
}
