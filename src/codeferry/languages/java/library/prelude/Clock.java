package codeferry.prelude;

import java.time.ZoneId;

/** A source of the present moment. */
public abstract class Clock {
    protected Clock() {}

    public static Clock systemUTC() { return system(ZoneId.of("Z")); }

    public static Clock systemDefaultZone() { return system(ZoneId.systemDefault()); }

    public static Clock system(ZoneId zone) { return fixed(null, zone); }

    /** Without a moment, it tells the real time. */
    public static Clock fixed(Instant moment, ZoneId zone) {
        return new Clock() {
            @Override
            public Instant instant() { return moment == null ? Instant.now() : moment; }

            @Override
            public ZoneId getZone() { return zone; }

            @Override
            public Clock withZone(ZoneId other) { return fixed(moment, other); }
        };
    }

    public abstract Instant instant();

    public abstract ZoneId getZone();

    public abstract Clock withZone(ZoneId zone);

    public long millis() { return instant().toEpochMilli(); }
}
