package codeferry.driver.probes;

import java.util.Arrays;

/**
 * Notes which branches are taken. A two-way branch has two probes in a row, and passes copies of its
 * operands here, so that instrumented code needs no jumps or stack frames of its own.
 */
public final class Coverage {
    /** The probe for each of a switch's sorted keys, and for any other key. */
    public record Switch(int[] keys, int[] probes, int otherwise) {}

    public static final int NO_PROBE = -1;

    private static boolean[] taken = {};
    private static int[] functionOf = {};
    private static int[] discoveries = {};
    private static Switch[] switches = {};
    private static int[] log = new int[1024];
    private static int logged;

    private Coverage() {}

    public static void install(int[] functionOfProbe, int functions, Switch[] allSwitches) {
        taken = new boolean[functionOfProbe.length];
        functionOf = functionOfProbe;
        discoveries = new int[functions];
        switches = allSwitches;
        logged = 0;
    }

    public static void take(int probe) {
        if (!taken[probe]) {
            discover(probe);
        }
    }

    public static void equal(int left, int right, int probe) {
        take(left == right ? probe : probe + 1);
    }

    public static void less(int left, int right, int probe) {
        take(left < right ? probe : probe + 1);
    }

    public static void greater(int left, int right, int probe) {
        take(left > right ? probe : probe + 1);
    }

    public static void same(Object left, Object right, int probe) {
        take(left == right ? probe : probe + 1);
    }

    public static void select(int key, int site) {
        Switch choice = switches[site];
        int index = Arrays.binarySearch(choice.keys, key);
        int probe = index < 0 ? choice.otherwise : choice.probes[index];
        if (probe != NO_PROBE) {
            take(probe);
        }
    }

    /** The probes taken so far, in the order of their discovery. */
    public static synchronized int[] taken() {
        return Arrays.copyOf(log, logged);
    }

    /** A number that grows whenever the function takes a branch for the first time. */
    public static int discoveries(int function) {
        return discoveries[function];
    }

    public static int mark() {
        return logged;
    }

    /** Lets the branches that a function has discovered since a mark be discovered again. */
    public static synchronized void forget(int function, int mark) {
        for (int index = mark; index < logged; index++) {
            if (functionOf[log[index]] == function) {
                taken[log[index]] = false;
            }
        }
    }

    public static synchronized void rewind(int mark) {
        while (logged > mark) {
            int probe = log[--logged];
            taken[probe] = false;
            discoveries[functionOf[probe]]--;
        }
    }

    private static synchronized void discover(int probe) {
        if (logged == log.length) {
            log = Arrays.copyOf(log, 2 * logged);
        }
        taken[probe] = true;
        log[logged++] = probe;
        discoveries[functionOf[probe]]++;
    }
}
