package codeferry.driver.probes;

import java.util.List;
import java.util.function.Supplier;

/** Runs the driver's own work, such as filling a hash set, so that project code it reaches leaves no trace. */
public final class Unobserved {
    private Unobserved() {}

    public static void run(Runnable action) {
        get(() -> {
            action.run();
            return null;
        });
    }

    public static synchronized <T> T get(Supplier<T> action) {
        Calls.Listener listener = Calls.listener;
        int mark = Coverage.mark();
        long work = Work.done();
        boolean overflowed = Arithmetic.overflowed;
        List<String> touched = Environment.touched().isEmpty() ? List.of() : List.copyOf(Environment.touched());
        Calls.listener = null;
        try {
            return action.get();
        } finally {
            Calls.listener = listener;
            Coverage.rewind(mark);
            Work.rewind(work);
            Arithmetic.overflowed = overflowed;
            Environment.touched().retainAll(touched);
        }
    }
}
