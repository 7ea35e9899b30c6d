import java.math.*;
import java.util.*;
import java.util.stream.*;

public class Main {
    static void show(Object value) { System.out.println(value); }

    static void numbers() {
        BigInteger big = BigInteger.valueOf(-7).pow(45), divisor = new BigInteger("123456789012345678901");
        show(big.divide(divisor) + " " + big.mod(divisor) + " " + big.shiftRight(70).xor(divisor).toString(16));
        show(divisor.modPow(big.negate(), BigInteger.valueOf(1_000_003)) + " " + divisor.sqrt() + " " + big.intValue());
        BigDecimal price = new BigDecimal("19.990");
        show(price.divide(new BigDecimal(3), 4, RoundingMode.HALF_EVEN) + " " + price.divide(new BigDecimal("0.08")));
        show(price.stripTrailingZeros().movePointLeft(9) + " " + price.divide(new BigDecimal(7), new MathContext(5)));
    }

    static void containers() {
        Queue<int[]> heap = new PriorityQueue<>((left, right) -> right[0] - left[0]);
        for (int each : new int[] {3, 9, 4}) heap.add(new int[] {each});
        TreeMap<Integer, String> sorted = new TreeMap<>(Map.of(1, "a", 5, "b"));
        show(heap.poll()[0] + " " + heap.peek()[0] + " " + sorted.floorKey(4) + sorted.higherEntry(5) + sorted.headMap(5));
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (String word : "to be or not to be".split(" ")) counts.merge(word, 1, Integer::sum);
        counts.values().removeIf(count -> count == 1);
        for (Map.Entry<String, Integer> entry : counts.entrySet()) entry.setValue(entry.getValue() * 2);
        show(counts + " " + counts.getOrDefault("or", -1));
        List<String> words = new ArrayList<>(List.of("pear", "fig", "plum", "kiwi"));
        words.sort(Comparator.comparing(String::length).reversed());
        show(words.stream().collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.joining("+"))));
        show(Stream.iterate(1, n -> n * 3).filter(n -> n % 2 == 1).skip(1).limit(3).map(n -> "#" + n).toList());
        show(IntStream.rangeClosed(1, 4).average().orElse(0) + " " + words.stream().max(String::compareTo).get());
    }

    public static void main(String[] args) {
        numbers();
        containers();
    }
}
