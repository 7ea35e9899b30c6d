package codeferry.driver.probes;

/** Ends a script. The project may catch it, so the first reason is kept and every later probe throws again. */
@SuppressWarnings("serial")
public final class Stop extends Error {
    private static volatile Stop first;

    public final Ending ending;
    public final Integer exitStatus;

    private Stop(Ending ending, String detail, Integer exitStatus) {
        super(detail, null, false, false);
        this.ending = ending;
        this.exitStatus = exitStatus;
    }

    public static Stop because(Ending ending, String detail) {
        return keep(new Stop(ending, detail, null));
    }

    /** The script tells nothing about the project. */
    public static Stop voided(String detail) {
        return because(Ending.VOID, detail);
    }

    static Stop exit(int status) {
        return keep(new Stop(Ending.FINISHED, "", status));
    }

    /** Null while the script may go on. */
    public static Stop reason() {
        return first;
    }

    public static void clear() {
        first = null;
    }

    private static synchronized Stop keep(Stop stop) {
        if (first == null) {
            first = stop;
        }
        return first;
    }
}
