public class Main {
    enum Unit { METRE, FOOT }

    /** A length with its unit. */
    static class Length {
        private final double amount;
        private final Unit unit;
        int size;

        Length(double amount) { this(amount, Unit.METRE); }
        Length(double amount, Unit unit) { this.amount = amount; this.unit = unit; }
        Length(String text) { this(Double.parseDouble(text), Unit.FOOT); size = text.length(); }

        int size() { return size; }
        String show(int value) { return "int " + value; }
        String show(String value) { return "text " + value; }
        String in(Unit lambda) { return amount + " " + unit + " as " + lambda; }
    }

    static class Loud extends Length {
        Loud() { super("12"); }
        @Override String show(int value) { return super.show(value) + "!"; }
    }

    static int sum(int... values) {
        int sum = 0;
        for (int i = 0; i < values.length; i++) sum += values[i];
        return sum;
    }

    public static void main(String[] args) {
        Length loud = new Loud();
        System.out.println(loud.show(1) + " " + loud.show("a") + " " + loud.size());
        System.out.println(new Length(2).in(Unit.FOOT));
        System.out.println(sum() + " " + sum(1, 2) + " " + sum(new int[] {Integer.MAX_VALUE, 1}));
    }
}
