final class Generators {
    /** Each iteration starts afresh, with a step that gives one value or says that there are no more. */
    public static <T> Iterable<T> generated(Supplier<Predicate<Consumer<T>>> start) {
        return () -> new Steps<>(start.get());
    }

    private static final class Steps<T> implements Iterator<T>, AutoCloseable {
        private Predicate<Consumer<T>> step;
        private boolean hasStarted;
        private boolean isReady;
        private T value;

        Steps(Predicate<Consumer<T>> step) {
            this.step = step;
        }

        @Override
        public boolean hasNext() {
            if (!isReady && step != null) {
                hasStarted = true;
                isReady = run(given -> value = given);
            }
            return isReady;
        }

        @Override
        public T next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            isReady = false;
            return value;
        }

        /** A step that is given nowhere to put a value only cleans up. */
        @Override
        public void close() {
            if (hasStarted && step != null) {
                run(null);
            }
        }

        private boolean run(Consumer<T> give) {
            Predicate<Consumer<T>> running = step;
            step = null;
            boolean gave = running.test(give);
            step = gave ? running : null;
            return gave;
        }
    }

    /** One walk over some items, after which a generator can clean up. */
    public static final class Opened<T> implements Iterable<T>, AutoCloseable {
        private final Iterator<T> items;

        public Opened(Iterable<T> source) {
            items = source.iterator();
        }

        @Override
        public Iterator<T> iterator() {
            return items;
        }

        @Override
        public void close() {
            Support.close(items);
        }
    }
}
