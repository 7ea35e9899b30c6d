import java.util.*;

class OwnCollections {
    interface Bag<E> extends Collection<E> {
        @Override
        boolean add(E item);
    }

    interface Row<E> extends Bag<E>, List<E> {}

    static final class Countdown extends AbstractSequentialList<Integer> implements Row<Integer> {
        private static final Countdown NONE = new Countdown(0);
        private final int from;

        Countdown(int from) {
            if (from == 0 && NONE != null) throw new IllegalStateException("there is one already");
            this.from = from;
        }

        public boolean add(Integer item) { throw new UnsupportedOperationException(); }

        public int size() { return from; }

        public ListIterator<Integer> listIterator(int start) {
            return new ListIterator<>() {
                int place = start;

                public boolean hasNext() { return place < from; }
                public Integer next() { return from - place++; }
                public boolean hasPrevious() { return place > 0; }
                public Integer previous() { return from - --place; }
                public int nextIndex() { return place; }
                public int previousIndex() { return place - 1; }
                public void remove() { throw new UnsupportedOperationException(); }
                public void set(Integer item) { throw new UnsupportedOperationException(); }
                public void add(Integer item) { throw new UnsupportedOperationException(); }
            };
        }
    }

    static final class Digits extends AbstractSet<Integer> implements SortedSet<Integer> {
        private final TreeSet<Integer> all = new TreeSet<>(List.of(3, 1, 2));

        public Iterator<Integer> iterator() { return all.iterator(); }
        public int size() { return all.size(); }
        public Comparator<Integer> comparator() { return null; }
        public Integer first() { return all.first(); }
        public Integer last() { return all.last(); }
        public SortedSet<Integer> headSet(Integer end) { return all.headSet(end); }
        public SortedSet<Integer> tailSet(Integer start) { return all.tailSet(start); }
        public SortedSet<Integer> subSet(Integer start, Integer end) { return all.subSet(start, end); }
    }

    static final class Pair implements Map.Entry<String, String> {
        public String getKey() { return "key"; }
        public String getValue() { return "value"; }
        public String setValue(String value) { throw new UnsupportedOperationException(); }
    }

    static String aListMayBeDefinedByItsIterator() {
        List<Integer> list = new Countdown(3);
        ListIterator<Integer> walker = ((Countdown) list).listIterator(2);
        return list + " " + list.get(list.size() - 1) + list.contains(4) + Countdown.NONE + walker.hasPrevious() + walker.previous();
    }

    static String aSortedSetMayBeTheProjectsOwn() {
        SortedSet<Integer> digits = new Digits();
        Object any = digits;
        return digits.last() + " " + digits.headSet(3) + new TreeSet<>(digits) + (any instanceof SortedSet);
    }

    static String anEntryMayBeTheProjectsOwn() {
        Object pair = new Pair();
        return pair instanceof Map.Entry<?, ?> entry ? entry.getKey() + "=" + entry.getValue() : "no entry";
    }

    static final class Halving extends Spliterators.AbstractSpliterator<Integer> {
        private int number = 20;

        Halving() { super(Long.MAX_VALUE, ORDERED); }

        public boolean tryAdvance(java.util.function.Consumer<? super Integer> action) {
            if (number > 0) action.accept(number /= 2);
            return number > 0;
        }
    }

    static String aStreamMayDrawOnTheProjectsOwnSource() {
        return java.util.stream.StreamSupport.stream(new Halving(), false).toList().toString();
    }
}
