import java.util.*;
import java.util.function.*;

public class Main {
    enum Size { SMALL, LARGE { @Override int weight() { return 5; } }; int weight() { return 1; } }
    record Point(int x, int y) { }
    static class List { int size = 3; }

    static int calls;
    static int next() { return calls++; }

    public static void main(String[] args) {
        int[] counts = new int[3];
        counts[next()] += 4;
        outer:
        for (int i = 0; i < 3; i++) {
            switch (i) {
                case 0: counts[1]++;
                case 1: continue outer;
                default: break outer;
            }
        }
        for (int i = 0; i < 1; i++) counts[2] = switch (Size.LARGE) { case SMALL -> 1; case LARGE -> 2; };
        switch (calls) {
            case 0: int shared = 1; counts[1] += shared; break;
            default: shared = 0; counts[1] += shared;
        }
        Map<Long, String> names = new TreeMap<>();
        names.put(2L, "two");
        Function<Long, String> lookUp = key -> names.getOrDefault(key, "none");
        byte wrapped = (byte) (counts[0] * 40);
        System.out.println(Arrays.toString(counts) + " " + lookUp.apply(2L) + " " + wrapped + (int) 'a');
        System.out.println(new Point(1, 2) + " " + Size.LARGE.weight() + " " + new List().size);
    }
}
