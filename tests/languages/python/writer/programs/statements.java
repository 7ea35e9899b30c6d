import java.util.*;

public class Main {
    interface Rule { boolean holds(int value); }

    static class Door implements AutoCloseable {
        @Override public void close() { System.out.println("closed"); }
    }

    static List<Integer> matching(int[] values, Rule rule) {
        List<Integer> found = new ArrayList<>();
        for (int value : values) {
            if (rule.holds(value)) found.add(value);
        }
        return found;
    }

    static void reverse(int[] values) {
        // Swap from both ends.
        for (int i = 0; i < values.length / 2; i++) {
            int j = values.length - 1 - i;
            int spare = values[i];
            values[i] = values[j];
            values[j] = spare;
        }
    }

    static String at(int[] values, int index) {
        try (Door door = new Door()) {
            return "found " + values[index];
        } catch (IndexOutOfBoundsException error) {
            return "missing";
        }
    }

    public static void main(String[] args) {
        int[] values = {1, 5, 12};
        reverse(values);
        System.out.println(matching(values, value -> value >= 0 && value < 10));
        System.out.println(at(values, -1));
        double zero = values[0] - 12;
        System.out.println(1 / zero + " " + -7 / 2 + " " + 0.1f * values[0]);
    }
}
