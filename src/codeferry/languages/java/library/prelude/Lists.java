package codeferry.prelude;

import java.util.Collections;
import java.util.List;
import java.util.Objects;

final class Lists {
    static <T> void shuffle(List<T> items, Random random) {
        for (int last = items.size() - 1; last > 0; last--) {
            Collections.swap(items, last, random.nextInt(last + 1));
        }
    }

    static <T> boolean replaceAll(List<T> items, T old, T replacement) {
        boolean found = items.contains(old);
        if (found) {
            items.replaceAll(item -> Objects.equals(old, item) ? replacement : item);
        }
        return found;
    }

    static <T> int indexOfSubList(List<T> items, List<T> sought) {
        for (int start = 0; start + sought.size() <= items.size(); start++) {
            if (items.subList(start, start + sought.size()).equals(sought)) {
                return start;
            }
        }
        return -1;
    }
}
