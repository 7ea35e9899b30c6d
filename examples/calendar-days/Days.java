import java.time.Year;

/** No table maps {@code Year}, so the rules leave one function to a model. */
public class Days {
    public static int inYear(int year) {
        return Year.isLeap(year) ? 366 : 365;
    }

    public static int inFebruary(int year) {
        return inYear(year) - 337;
    }
}
