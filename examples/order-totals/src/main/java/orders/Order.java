package orders;

import java.math.BigDecimal;

/** One line of an order file. */
public record Order(String month, String region, BigDecimal amount) {
    /** Reads a line such as {@code 2024-03-09,north,19.90}. */
    public static Order parse(String line) {
        String[] cells = line.split(",");
        if (cells.length != 3 || !cells[0].matches("\\d{4}-\\d\\d-\\d\\d")) {
            throw new IllegalArgumentException("expected a date, a region and an amount");
        }
        if (!cells[2].matches("\\d+(\\.\\d\\d)?")) {
            throw new IllegalArgumentException(cells[2] + " is no amount");
        }
        return new Order(cells[0].substring(0, 7), cells[1], new BigDecimal(cells[2]));
    }
}
