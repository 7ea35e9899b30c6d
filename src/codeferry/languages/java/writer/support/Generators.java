final class Generators {
    private static final ThreadLocal<Generator<?>> RUNNING = new ThreadLocal<>();

    /** The values that `body` passes to `give`. Each iteration runs it afresh, and only as far as is needed. */
    public static <T> Iterable<T> generated(Runnable body) {
        return () -> new Generator<>(body);
    }

    public static void give(Object value) {
        Generator<?> generator = RUNNING.get();
        generator.handOver(() -> value);
        generator.take(generator.requests);
    }

    /** Runs its body on a thread of its own, but never at the same time as its caller. */
    private static final class Generator<T> implements Iterator<T> {
        private static final Supplier<Object> END = () -> null;

        private final SynchronousQueue<Supplier<Object>> requests = new SynchronousQueue<>();
        private final SynchronousQueue<Supplier<Object>> answers = new SynchronousQueue<>();
        private final Thread thread;
        private Supplier<Object> next;

        Generator(Runnable body) {
            thread = new Thread(() -> {
                RUNNING.set(this);
                try {
                    body.run();
                    handOver(END);
                } catch (RuntimeException | Error error) {
                    handOver(() -> {
                        throw error;
                    });
                }
            });
            thread.setDaemon(true);
        }

        @Override
        public boolean hasNext() {
            if (next == null) {
                if (thread.getState() == Thread.State.NEW) {
                    thread.start();
                } else {
                    put(requests, END);
                }
                Supplier<Object> answer = take(answers);
                next = END;
                answer.get();
                next = answer;
            }
            return next != END;
        }

        @Override
        public T next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            T value = cast(next.get());
            next = null;
            return value;
        }

        private void handOver(Supplier<Object> answer) {
            put(answers, answer);
        }

        private void put(SynchronousQueue<Supplier<Object>> queue, Supplier<Object> item) {
            unchecked(() -> {
                queue.put(item);
                return null;
            });
        }

        private Supplier<Object> take(SynchronousQueue<Supplier<Object>> queue) {
            return unchecked(queue::take);
        }
    }
}
