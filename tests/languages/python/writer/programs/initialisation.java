public class Main {
    private static int calls;

    static int log(String text) {
        System.out.println(text);
        return ++calls;
    }

    static class Settings {
        static final int LIMIT = 3;
        static int level = log("level");
    }

    static class Base {
        int seen = describe();
        int describe() { return -1; }
    }

    static class Derived extends Base {
        int own = log("own");
        @Override int describe() { return own; }
    }

    public static void main(String[] args) {
        System.out.println(Settings.LIMIT);
        Settings.level += 10;
        Derived derived = new Derived();
        System.out.println(Settings.level + " " + derived.seen + " " + derived.own);
    }
}
