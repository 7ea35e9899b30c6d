package orders;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sums orders by month. */
public class Totals {
    private final Map<String, BigDecimal> byMonth = new TreeMap<>();

    public void add(Order order) {
        byMonth.merge(order.month(), order.amount(), BigDecimal::add);
    }

    /** A heading, then a line for each month, the earliest first. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add("month,total");
        for (Map.Entry<String, BigDecimal> entry : byMonth.entrySet()) {
            lines.add(entry.getKey() + "," + entry.getValue().setScale(2).toPlainString());
        }
        return lines;
    }
}
