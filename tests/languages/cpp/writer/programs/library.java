import java.math.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;

public class Main {
    static void show(Object value) { System.out.println(value); }

    static void texts() {
        String text = "a\u00e9\ud83d\ude00z", rebuilt = "";
        for (int i = 0; i < text.length(); i++) rebuilt += text.charAt(i);
        show(text.length() + " " + rebuilt.equals(text) + " " + text.indexOf('z') + " " + text.hashCode());
        show(new StringBuilder(text).reverse().insert(1, 0.1f).deleteCharAt(0).toString().toUpperCase());
        show(text.substring(0, 3) + text.substring(3) + " \u2003x\t".trim().length() + "a,,b,,".split(",").length);
        show(String.format("%2$s|%1$6.2f|%3$-4d|%3$x|%4$,d|%1$e", 0.125, "s", -7, 1234567L));
        show(1e7 + " " + 0.001 + " " + 1e-4f + " " + (int) 1e30 + " " + (byte) 200 + " " + (-7 >>> 28) + " " + -7 % 3);
        try {
            Integer.parseInt("2147483648");
        } catch (IllegalArgumentException e) {
            show(e.getMessage());
        }
    }

    static void patterns() {
        Matcher found = Pattern.compile("(?i)(?<key>[a-z]+)\\s*=\\s*(\\d{1,3}|\"[^\"]*?\")(?!\\d)").matcher("A = 12, b=\"x\", c=1234");
        while (found.find()) show(found.group("key") + ":" + found.group(2) + "@" + found.start());
        show("aXbXXc".replaceAll("(?<=[ab])X+", "<$0>") + Arrays.toString("a1b22c".split("\\d+")) + "abab".matches("(ab)\\1"));
        show("aaa".replaceAll("a*?", "-") + "x y".replaceFirst("\\b(\\w)\\b", "[$1]") + "ab".matches("(a|ab|)*"));
    }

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
        texts();
        patterns();
        numbers();
        containers();
    }
}
