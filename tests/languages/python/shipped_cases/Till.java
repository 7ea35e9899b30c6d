package shop;

import java.io.*;
import java.math.BigDecimal;
import java.util.*;
import java.util.function.*;

public class Till {
    public enum Coin { PENNY, DIME }

    public record Line(String item, int count) {}

    public interface Pricer { int price(String item); }

    public static class Closed extends RuntimeException {
        public Closed(String message) { super(message); }
    }

    private static int issued;
    private static final List<String> LOG = new ArrayList<>();
    private final Map<String, Integer> counts = new TreeMap<>();
    private final int number = ++issued;

    public int number() { return number; }

    public Till add(String item, int count) {
        if (count < 0) throw new Closed("no returns");
        counts.merge(item, count, Integer::sum);
        return this;
    }

    public Map<String, Integer> counts() { return Collections.unmodifiableMap(counts); }

    public Optional<Line> first() {
        for (Map.Entry<String, Integer> entry : counts.entrySet()) {
            return Optional.of(new Line(entry.getKey(), entry.getValue()));
        }
        return Optional.empty();
    }

    public int total(Pricer pricer) {
        int total = 0;
        for (String item : counts.keySet()) total += pricer.price(item);
        return total;
    }

    public static int log(String... words) {
        LOG.addAll(Arrays.asList(words));
        return LOG.size();
    }

    public static int price(int count) {
        if (count < 0) throw new Closed("no returns");
        return count;
    }

    public static Coin coin(int cents) { return cents < 10 ? Coin.PENNY : Coin.DIME; }

    public static void reverse(char[] letters) {
        for (int i = 0, j = letters.length - 1; i < j; i++, j--) {
            char letter = letters[i];
            letters[i] = letters[j];
            letters[j] = letter;
        }
    }

    public static double growth(double rate) { return Math.exp(rate); }

    public static BigDecimal doubled(BigDecimal amount) { return amount.add(amount); }

    public static Integer serve(Deque<Integer> queue) { return queue.pollFirst(); }

    public static Integer cheapest(PriorityQueue<Integer> prices) { return prices.poll(); }

    public static boolean note(TreeSet<String> seen, String item) { return seen.add(item); }

    public static void label(StringBuilder text, int count) { text.append(count); }

    public static void print(Writer out, String item) throws IOException { out.write(item); }

    public static int peek(Reader in) throws IOException { return in.read(); }

    public static boolean more(Iterator<String> items) { return items.hasNext(); }

    public static int twice(IntUnaryOperator step, int start) { return step.applyAsInt(step.applyAsInt(start)); }

    public static int parse(String text) { return Integer.parseInt(text); }

    public static void greet(String name) { System.out.println("Hello " + name); }
}
