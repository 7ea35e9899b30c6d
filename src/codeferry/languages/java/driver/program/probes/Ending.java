package codeferry.driver.probes;

import java.util.Locale;

/** How a script ended, as `records.cases.Ending` spells it. */
public enum Ending {
    FINISHED, TIME_LIMIT, MEMORY_LIMIT, OUTPUT_LIMIT, CRASHED, VOID;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
