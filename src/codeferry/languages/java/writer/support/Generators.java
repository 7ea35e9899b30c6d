final class Generators {
    /** Each iteration starts afresh, with a step that gives one value or says that there are no more. */
    public static <T> Iterable<T> generated(Supplier<Predicate<Consumer<T>>> start) {
        return () -> new Iterator<>() {
            private Predicate<Consumer<T>> step = start.get();
            private boolean isReady;
            private T value;

            @Override
            public boolean hasNext() {
                if (!isReady && step != null) {
                    Predicate<Consumer<T>> running = step;
                    step = null;
                    isReady = running.test(given -> value = given);
                    step = isReady ? running : null;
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
        };
    }
}
