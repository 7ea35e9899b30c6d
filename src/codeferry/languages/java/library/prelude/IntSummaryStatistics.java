package codeferry.prelude;

import java.util.stream.IntStream;

/** The count, sum and extremes of some integers. */
public class IntSummaryStatistics {
    private long count;
    private long sum;
    private int least = Integer.MAX_VALUE;
    private int greatest = Integer.MIN_VALUE;

    public IntSummaryStatistics() {}

    static IntSummaryStatistics of(IntStream values) {
        IntSummaryStatistics statistics = new IntSummaryStatistics();
        values.forEach(statistics::accept);
        return statistics;
    }

    public void accept(int value) {
        count++;
        sum += value;
        least = Math.min(least, value);
        greatest = Math.max(greatest, value);
    }

    public long getCount() {
        return count;
    }

    public long getSum() {
        return sum;
    }

    public int getMin() {
        return least;
    }

    public int getMax() {
        return greatest;
    }

    public double getAverage() {
        return count == 0 ? 0 : (double) sum / count;
    }

    @Override
    public String toString() {
        return String.format(
            "IntSummaryStatistics{count=%d, sum=%d, min=%d, average=%f, max=%d}",
            count, sum, least, getAverage(), greatest);
    }
}
