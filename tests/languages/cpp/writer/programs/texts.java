import java.util.*;
import java.util.regex.*;

public class Main {
    static void show(Object value) { System.out.println(value); }

    static void texts() {
        String text = "a\u00e9\ud83d\ude00z", rebuilt = "";
        for (int i = 0; i < text.length(); i++) rebuilt += text.charAt(i);
        show(text.length() + " " + rebuilt.equals(text) + " " + text.indexOf('z') + " " + text.hashCode());
        show(new StringBuilder(text).reverse().insert(1, 0.1f).deleteCharAt(0).toString().toUpperCase());
        show(text.substring(0, 3) + text.substring(3) + " \u2003x\t".trim().length() + "a,,b,,".split(",").length);
        show(String.format("%2$s|%1$6.2f|%3$-4d|%3$x|%4$,d|%1$e", 0.125, "s", -7, 1234567L));
        show(1e7 + " " + 0.001 + " " + 1e-4f + " " + (int) 1e30 + " " + (byte) 200 + " " + (-7 >>> 28) + " " + -7 % 3);
        try {
            Integer.parseInt("2147483648");
        } catch (IllegalArgumentException e) {
            show(e.getMessage());
        }
    }

    static void patterns() {
        Matcher found = Pattern.compile("(?i)(?<key>[a-z]+)\\s*=\\s*(\\d{1,3}|\"[^\"]*?\")(?!\\d)").matcher("A = 12, b=\"x\", c=1234");
        while (found.find()) show(found.group("key") + ":" + found.group(2) + "@" + found.start());
        show("aXbXXc".replaceAll("(?<=[ab])X+", "<$0>") + Arrays.toString("a1b22c".split("\\d+")) + "abab".matches("(ab)\\1"));
        show("aaa".replaceAll("a*?", "-") + "x y".replaceFirst("\\b(\\w)\\b", "[$1]") + "ab".matches("(a|ab|)*"));
    }

    public static void main(String[] args) {
        texts();
        patterns();
    }
}
