import java.math.*;
import java.util.*;
import java.util.regex.*;

public class Main {
    static int divide(int a, int b) { return a / b + a % b; }

    public static void main(String[] args) {
        System.out.println(1e7 + " " + 0.001 + " " + 1e-4f + " " + (float) (1L << 31) + " " + (int) 1e10 + " " + -0.0);
        System.out.println(divide(Integer.MIN_VALUE, -1) + " " + (Integer.MAX_VALUE + 1) + " " + Math.round(-2.5));
        String template = args.length == 0 ? "%,08d|%-5s|%.2f|%x|%10.3e|%b" : "";
        System.out.println(String.format(template, -1234, null, 2.675, -1, 12345.678, 1));
        System.out.println("Stra\u00dfe".toUpperCase() + "\u00a0x\u0001".trim().length() + "b".compareTo("abc"));
        System.out.println(Arrays.toString(",a,,b,,".split(",")) + Arrays.toString("a1b22".split("\\d++", -1)));
        Matcher found = Pattern.compile("(?<word>[a-z&&[^x]]+)(\\d)?\\Q.\\E").matcher("xab. cd7. \u0663.");
        while (found.find()) System.out.println(found.group(1) + found.group(2) + found.start("word"));
        System.out.println("\u0663".matches("\\d") + " " + "a\r".matches("a.") + " " + "\ud83d\ude00".matches("[^a]"));
        System.out.println("ab".replaceAll("(?i)(A)", "<$1\\$>") + "a\n".replaceAll("$", "!").length());
        System.out.println(new BigDecimal("10").divide(new BigDecimal("3"), new MathContext(4)) + " "
                + new BigDecimal("2.50").setScale(0, RoundingMode.HALF_EVEN) + " " + new BigDecimal("1E+3"));
        Scanner scanner = new Scanner("12 x\nrest of it");
        System.out.println(scanner.nextInt() + scanner.next() + scanner.nextLine() + scanner.nextLine());
        try {
            Integer.parseInt(" 1");
        } catch (IllegalArgumentException error) {
            System.out.println(error.getMessage());
        }
    }
}
