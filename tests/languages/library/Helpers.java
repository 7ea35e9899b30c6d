import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;

/** What the samples use to bring an object into an interesting state. */
class Helpers {
    static <C extends Collection<Integer>> C filled(C items) {
        for (int item : List.of(5, 1, 9, 3, 0, 7)) {
            items.add(item);
        }
        return items;
    }

    static <M extends Map<Integer, Integer>> M filled(M map) {
        for (int key : List.of(5, 1, 9, 3)) {
            map.put(key, 10 - key);
        }
        return map;
    }

    static <I extends Iterator<?>> I advanced(I iterator) {
        iterator.next();
        return iterator;
    }

    static Matcher found(Matcher matcher) {
        matcher.find();
        return matcher;
    }

    static String rest(Iterator<?> iterator) {
        return iterator.hasNext() ? iterator.next() + " " + rest(iterator) : "";
    }
}
