package codeferry.prelude;

/** A unit of time that always has the same length. */
public final class ChronoUnit {
    public static final ChronoUnit NANOS = new ChronoUnit("Nanos", 1);
    public static final ChronoUnit MICROS = new ChronoUnit("Micros", 1000);
    public static final ChronoUnit MILLIS = new ChronoUnit("Millis", 1000000);
    public static final ChronoUnit SECONDS = new ChronoUnit("Seconds", 1000000000);
    public static final ChronoUnit MINUTES = new ChronoUnit("Minutes", 60000000000L);
    public static final ChronoUnit HOURS = new ChronoUnit("Hours", 3600000000000L);
    public static final ChronoUnit DAYS = new ChronoUnit("Days", 86400000000000L);

    private final String title;
    private final long nanoseconds;

    private ChronoUnit(String title, long nanoseconds) {
        this.title = title;
        this.nanoseconds = nanoseconds;
    }

    public Duration getDuration() { return Duration.ofNanos(nanoseconds); }

    public long between(java.time.temporal.Temporal start, java.time.temporal.Temporal stop) {
        return Duration.between(start, stop).dividedBy(getDuration());
    }

    @Override
    public String toString() { return title; }
}
