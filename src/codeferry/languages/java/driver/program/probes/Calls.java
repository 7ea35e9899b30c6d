package codeferry.driver.probes;

/** Tells a listener what functions receive, and what a test gets back from the calls that it makes itself. */
public final class Calls {
    public interface Listener {
        /** Asked on every call, before the arguments are boxed, so it must be cheap. */
        boolean wants(int function);

        void received(int function, Object receiver, Object[] arguments);

        /** A test is about to call a member of that name. */
        default void calling(String name) {}

        default void returned(Object result, String name) {}
    }

    /** Null when nothing is recorded. */
    public static Listener listener;

    private Calls() {}

    public static boolean wants(int function) {
        Listener current = listener;
        return current != null && current.wants(function);
    }

    public static void received(int function, Object receiver, Object[] arguments) {
        Listener current = listener;
        if (current != null) {
            Unobserved.run(() -> current.received(function, receiver, arguments));
        }
    }

    public static void calling(String name) {
        Listener current = listener;
        if (current != null) {
            current.calling(name);
        }
    }

    public static void returned(Object result, String name) {
        Listener current = listener;
        if (current != null) {
            current.returned(result, name);
        }
    }
}
