package codeferry.prelude;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalUnit;

/** A length of time. */
public final class Duration implements Comparable<Duration> {
    public static final Duration ZERO = new Duration(BigInteger.ZERO);
    private static final long SECOND = 1000000000;

    private final BigInteger nanoseconds;

    private Duration(BigInteger nanoseconds) {
        this.nanoseconds = nanoseconds;
        getSeconds(); // which refuses what is too long
    }

    public static Duration ofNanos(long amount) { return new Duration(BigInteger.valueOf(amount)); }

    public static Duration ofMillis(long amount) { return ofNanos(1000000).multipliedBy(amount); }

    public static Duration ofSeconds(long amount) { return ofNanos(SECOND).multipliedBy(amount); }

    public static Duration ofSeconds(long amount, long nanoseconds) { return ofSeconds(amount).plusNanos(nanoseconds); }

    public static Duration ofMinutes(long amount) { return ofSeconds(60).multipliedBy(amount); }

    public static Duration ofHours(long amount) { return ofSeconds(3600).multipliedBy(amount); }

    public static Duration ofDays(long amount) { return ofSeconds(86400).multipliedBy(amount); }

    public static Duration of(long amount, TemporalUnit unit) {
        return ((ChronoUnit) (Object) unit).getDuration().multipliedBy(amount);
    }

    public static Duration between(Temporal start, Temporal stop) { return sinceEpoch(stop).minus(sinceEpoch(start)); }

    private static Duration sinceEpoch(Object moment) {
        return moment instanceof LocalDate day ? ofDays(day.toEpochDay()) : ((Instant) moment).sinceEpoch();
    }

    public long getSeconds() { return nanoseconds.subtract(BigInteger.valueOf(getNano())).divide(big(SECOND)).longValueExact(); }

    public int getNano() { return nanoseconds.mod(big(SECOND)).intValue(); }

    public long toNanos() { return nanoseconds.longValueExact(); }

    public long toMillis() { return dividedBy(ofMillis(1)); }

    public long toSeconds() { return getSeconds(); }

    public long toMinutes() { return getSeconds() / 60; }

    public long toHours() { return getSeconds() / 3600; }

    public long toDays() { return getSeconds() / 86400; }

    public boolean isZero() { return nanoseconds.signum() == 0; }

    public boolean isNegative() { return nanoseconds.signum() < 0; }

    public Duration plus(Duration other) { return new Duration(nanoseconds.add(other.nanoseconds)); }

    public Duration plusNanos(long amount) { return plus(ofNanos(amount)); }

    public Duration plusMillis(long amount) { return plus(ofMillis(amount)); }

    public Duration plusSeconds(long amount) { return plus(ofSeconds(amount)); }

    public Duration plusMinutes(long amount) { return plus(ofMinutes(amount)); }

    public Duration plusHours(long amount) { return plus(ofHours(amount)); }

    public Duration plusDays(long amount) { return plus(ofDays(amount)); }

    public Duration minus(Duration other) { return new Duration(nanoseconds.subtract(other.nanoseconds)); }

    public Duration minusMillis(long amount) { return minus(ofMillis(amount)); }

    public Duration minusSeconds(long amount) { return minus(ofSeconds(amount)); }

    public Duration multipliedBy(long factor) { return new Duration(nanoseconds.multiply(big(factor))); }

    public Duration dividedBy(long divisor) { return new Duration(nanoseconds.divide(big(divisor))); }

    public long dividedBy(Duration divisor) { return nanoseconds.divide(divisor.nanoseconds).longValueExact(); }

    public Duration negated() { return multipliedBy(-1); }

    public Duration abs() { return new Duration(nanoseconds.abs()); }

    /** The greatest multiple of a step that is no more than this. */
    Duration floored(Duration step) { return new Duration(nanoseconds.subtract(nanoseconds.mod(step.nanoseconds))); }

    @Override
    public int compareTo(Duration other) {
        return getSeconds() == other.getSeconds() ? getNano() - other.getNano() : nanoseconds.compareTo(other.nanoseconds);
    }

    @Override
    public boolean equals(Object other) { return other instanceof Duration length && compareTo(length) == 0; }

    @Override
    public int hashCode() { return Long.hashCode(getSeconds()) + 51 * getNano(); }

    @Override
    public String toString() {
        long minutes = dividedBy(ofMinutes(1));
        BigDecimal seconds = new BigDecimal(nanoseconds.remainder(big(60 * SECOND)), 9).stripTrailingZeros();
        String whole = (minutes / 60 == 0 ? "" : minutes / 60 + "H") + (minutes % 60 == 0 ? "" : minutes % 60 + "M");
        return "PT" + whole + (seconds.signum() == 0 && minutes != 0 ? "" : seconds.toPlainString() + "S");
    }

    private static BigInteger big(long number) { return BigInteger.valueOf(number); }
}
