package codeferry.prelude;

import java.time.LocalDate;

/** A moment, in seconds and nanoseconds since 1970 began in UTC. */
public final class Instant implements Comparable<Instant> {
    public static final Instant EPOCH = new Instant(0, 0);

    private final long seconds;
    private final int nanoseconds;

    private Instant(long seconds, long nanoseconds) {
        this.seconds = seconds + Math.floorDiv(nanoseconds, 1000000000);
        this.nanoseconds = Math.floorMod(nanoseconds, 1000000000);
    }

    public static Instant now() {
        return ofEpochMilli(System.currentTimeMillis());
    }

    public static Instant ofEpochSecond(long seconds) {
        return new Instant(seconds, 0);
    }

    public static Instant ofEpochMilli(long milliseconds) {
        return EPOCH.plusMillis(milliseconds);
    }

    public long getEpochSecond() {
        return seconds;
    }

    public int getNano() {
        return nanoseconds;
    }

    public long toEpochMilli() {
        return seconds * 1000 + nanoseconds / 1000000;
    }

    public Instant plusSeconds(long amount) {
        return new Instant(seconds + amount, nanoseconds);
    }

    public Instant minusSeconds(long amount) {
        return plusSeconds(-amount);
    }

    public Instant plusMillis(long amount) {
        return new Instant(seconds + amount / 1000, nanoseconds + amount % 1000 * 1000000);
    }

    public Instant minusMillis(long amount) {
        return plusMillis(-amount);
    }

    public boolean isBefore(Instant other) {
        return compareTo(other) < 0;
    }

    public boolean isAfter(Instant other) {
        return compareTo(other) > 0;
    }

    @Override
    public int compareTo(Instant other) {
        return seconds == other.seconds ? nanoseconds - other.nanoseconds : Long.compare(seconds, other.seconds);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Instant instant && compareTo(instant) == 0;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(seconds) + 51 * nanoseconds;
    }

    @Override
    public String toString() {
        int time = Math.floorMod(seconds, 86400);
        String fraction = String.format(".%09d", nanoseconds).replaceFirst("\\.?(000)+$", "");
        LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(seconds, 86400));
        return String.format("%sT%02d:%02d:%02d%sZ", day, time / 3600, time / 60 % 60, time % 60, fraction);
    }
}
