package codeferry.prelude;

/** A moment, in milliseconds since 1970 began in UTC. */
public class Date implements Comparable<Date> {
    private long time;

    public Date() {
        this(System.currentTimeMillis());
    }

    public Date(long time) {
        this.time = time;
    }

    public Date(int year, int month, int day) {
        this(year, month, day, 0, 0, 0);
    }

    public Date(int year, int month, int day, int hour, int minute, int second) {
        this(new Calendar(1900 + year, month, day, hour, minute, second).getTimeInMillis());
    }

    public static Date from(Instant instant) {
        return new Date(instant.toEpochMilli());
    }

    static long timeOf(Date date) {
        return date.time;
    }

    public Instant toInstant() {
        return Instant.ofEpochMilli(time);
    }

    public long getTime() {
        return time;
    }

    public void setTime(long time) {
        this.time = time;
    }

    public boolean before(Date other) {
        return time < other.time;
    }

    public boolean after(Date other) {
        return time > other.time;
    }

    @Override
    public int compareTo(Date other) {
        return Long.compare(time, other.time);
    }

    @Override
    public Object clone() {
        return new Date(time);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Date date && time == date.time;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(time);
    }

    @Override
    public String toString() {
        return new SimpleDateFormat("EEE MMM dd HH:mm:ss zzz yyyy").format(this);
    }
}
