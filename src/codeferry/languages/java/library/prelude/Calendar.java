package codeferry.prelude;

import java.time.LocalDate;
import java.util.TimeZone;

/** A moment in a time zone, by the fields of the Gregorian calendar. A field that is too large carries over. */
public class Calendar {
    public static final int YEAR = 1;
    public static final int MONTH = 2;
    public static final int DATE = 5;
    public static final int DAY_OF_MONTH = 5;
    public static final int DAY_OF_YEAR = 6;
    public static final int DAY_OF_WEEK = 7;
    public static final int HOUR_OF_DAY = 11;
    public static final int MINUTE = 12;
    public static final int SECOND = 13;
    public static final int MILLISECOND = 14;
    private static final long DAY = 86400000;

    private final TimeZone zone;
    private long time = System.currentTimeMillis();

    private Calendar(TimeZone zone) {
        this.zone = zone;
    }

    public static Calendar getInstance() {
        return new Calendar(TimeZone.getDefault());
    }

    public static Calendar getInstance(TimeZone zone) {
        return new Calendar(zone);
    }

    public long getTimeInMillis() {
        return time;
    }

    public void setTimeInMillis(long time) {
        this.time = time;
    }

    public Date getTime() {
        return new Date(time);
    }

    public void setTime(Date date) {
        time = date.getTime();
    }

    public void clear() {
        setLocal(0);
    }

    public int get(int field) {
        return switch (field) {
            case YEAR -> day().getYear();
            case MONTH -> day().getMonthValue() - 1;
            case DATE -> day().getDayOfMonth();
            case DAY_OF_YEAR -> day().getDayOfYear();
            case DAY_OF_WEEK -> Math.floorMod(day().toEpochDay() + 4, 7) + 1;
            case HOUR_OF_DAY -> (int) (Math.floorMod(local(), DAY) / unit(field));
            default -> (int) (Math.floorMod(local(), unit(field - 1)) / unit(field));
        };
    }

    public void set(int year, int month, int day, int hour, int minute, int second) {
        long days = LocalDate.of(year, 1, 1).plusMonths(month).toEpochDay() + day - 1;
        setLocal(days * DAY + ((hour * 60L + minute) * 60 + second) * 1000 + get(MILLISECOND));
    }

    public void add(int field, int amount) {
        if (field == YEAR || field == MONTH) {
            LocalDate moved = field == YEAR ? day().plusYears(amount) : day().plusMonths(amount);
            setLocal(moved.toEpochDay() * DAY + Math.floorMod(local(), DAY));
        } else if (unit(field) == DAY) {
            setLocal(local() + amount * DAY);
        } else {
            time += amount * unit(field);
        }
    }

    private long local() {
        return time + zone.getOffset(time);
    }

    private void setLocal(long local) {
        time = local - zone.getOffset(local - zone.getOffset(local));
    }

    private LocalDate day() {
        return LocalDate.ofEpochDay(Math.floorDiv(local(), DAY));
    }

    private static long unit(int field) {
        return switch (field) {
            case DATE, DAY_OF_YEAR, DAY_OF_WEEK -> DAY;
            case HOUR_OF_DAY -> 3600000;
            case MINUTE -> 60000;
            case SECOND -> 1000;
            case MILLISECOND -> 1;
            default -> throw new UnsupportedOperationException("calendar field " + field);
        };
    }
}
