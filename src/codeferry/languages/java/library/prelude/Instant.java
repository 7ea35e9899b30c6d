package codeferry.prelude;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A moment, by the time since 1970 began in UTC. */
public final class Instant implements Comparable<Instant> {
    public static final Instant EPOCH = new Instant(Duration.ZERO);

    private final Duration sinceEpoch;

    private Instant(Duration sinceEpoch) {
        if (sinceEpoch.getSeconds() < -31557014167219200L || sinceEpoch.getSeconds() > 31556889864403199L) {
            throw new java.time.DateTimeException("Instant exceeds minimum or maximum instant");
        }
        this.sinceEpoch = sinceEpoch;
    }

    public static Instant now() { return ofEpochMilli(System.currentTimeMillis()); }

    public static Instant now(Clock clock) { return clock.instant(); }

    public static Instant ofEpochSecond(long seconds) { return ofEpochSecond(seconds, 0); }

    public static Instant ofEpochSecond(long seconds, long nanoseconds) {
        return new Instant(Duration.ofSeconds(seconds, nanoseconds));
    }

    public static Instant ofEpochMilli(long milliseconds) { return new Instant(Duration.ofMillis(milliseconds)); }

    public static Instant parse(CharSequence text) {
        String layout = "(?i)([-0-9]{10})T([01][0-9]|2[0-3]):([0-5][0-9]):([0-5][0-9])(?:\\.([0-9]{0,9}))?(Z|[-+][0-9]{2}:[0-9]{2})";
        Matcher parts = Pattern.compile(layout).matcher(text);
        if (!parts.matches()) {
            throw new DateTimeParseException("Text '" + text + "' could not be parsed at index 0", text, 0);
        }
        long hours = LocalDate.parse(parts.group(1)).toEpochDay() * 24 + Integer.parseInt(parts.group(2));
        int offset = parts.group(6).length() == 1 ? 0 : Integer.parseInt(parts.group(6).replace(":", ""));
        long minutes = (hours - offset / 100) * 60 + Integer.parseInt(parts.group(3)) - offset % 100;
        String fraction = (parts.group(5) == null ? "" : parts.group(5)) + "000000000";
        return ofEpochSecond(minutes * 60 + Integer.parseInt(parts.group(4)), Long.parseLong(fraction.substring(0, 9)));
    }

    Duration sinceEpoch() { return sinceEpoch; }

    public long getEpochSecond() { return sinceEpoch.getSeconds(); }

    public int getNano() { return sinceEpoch.getNano(); }

    public long toEpochMilli() { return sinceEpoch.floored(Duration.ofMillis(1)).toMillis(); }

    public Instant truncatedTo(TemporalUnit unit) { return new Instant(sinceEpoch.floored(Duration.of(1, unit))); }

    public Instant plus(TemporalAmount amount) { return new Instant(sinceEpoch.plus((Duration) (Object) amount)); }

    public Instant plus(long amount, TemporalUnit unit) { return new Instant(sinceEpoch.plus(Duration.of(amount, unit))); }

    public Instant plusSeconds(long amount) { return new Instant(sinceEpoch.plusSeconds(amount)); }

    public Instant plusMillis(long amount) { return new Instant(sinceEpoch.plusMillis(amount)); }

    public Instant plusNanos(long amount) { return new Instant(sinceEpoch.plusNanos(amount)); }

    public Instant minus(TemporalAmount amount) { return new Instant(sinceEpoch.minus((Duration) (Object) amount)); }

    public Instant minus(long amount, TemporalUnit unit) { return new Instant(sinceEpoch.minus(Duration.of(amount, unit))); }

    public Instant minusSeconds(long amount) { return new Instant(sinceEpoch.minusSeconds(amount)); }

    public Instant minusMillis(long amount) { return new Instant(sinceEpoch.minusMillis(amount)); }

    public Instant minusNanos(long amount) { return new Instant(sinceEpoch.minus(Duration.ofNanos(amount))); }

    public boolean isBefore(Instant other) { return compareTo(other) < 0; }

    public boolean isAfter(Instant other) { return compareTo(other) > 0; }

    @Override
    public int compareTo(Instant other) { return sinceEpoch.compareTo(other.sinceEpoch); }

    @Override
    public boolean equals(Object other) { return other instanceof Instant instant && compareTo(instant) == 0; }

    @Override
    public int hashCode() { return sinceEpoch.hashCode(); }

    @Override
    public String toString() {
        int time = Math.floorMod(getEpochSecond(), 86400);
        String fraction = String.format(".%09d", getNano()).replaceFirst("\\.?(000)+$", "");
        LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(getEpochSecond(), 86400));
        return String.format("%sT%02d:%02d:%02d%sZ", day, time / 3600, time / 60 % 60, time % 60, fraction);
    }
}
