package codeferry.prelude;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The count, sum and extremes of some floats. */
public final class DoubleSummaryStatistics {
    private final double[] values;

    private DoubleSummaryStatistics(double[] values) {
        this.values = values;
    }

    static DoubleSummaryStatistics of(DoubleStream values) { return new DoubleSummaryStatistics(values.toArray()); }

    public long getCount() { return values.length; }

    public double getSum() { return Arrays.stream(values).sum(); }

    public double getMin() { return Arrays.stream(values).min().orElse(Double.POSITIVE_INFINITY); }

    public double getMax() { return Arrays.stream(values).max().orElse(Double.NEGATIVE_INFINITY); }

    public double getAverage() { return Arrays.stream(values).average().orElse(0); }

    @Override
    public String toString() {
        return String.format(
            "DoubleSummaryStatistics{count=%d, sum=%f, min=%f, average=%f, max=%f}",
            getCount(), getSum(), getMin(), getAverage(), getMax());
    }
}
