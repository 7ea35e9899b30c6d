package codeferry.prelude;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** A value for each thread. */
public class ThreadLocal<T> {
    private final Map<Thread, T> values = new HashMap<>();
    private Supplier<T> initial;

    public ThreadLocal() {}

    public static <S> ThreadLocal<S> withInitial(Supplier<S> initial) {
        ThreadLocal<S> local = new ThreadLocal<>();
        local.initial = initial;
        return local;
    }

    protected T initialValue() {
        return initial == null ? null : initial.get();
    }

    public T get() {
        if (!values.containsKey(Thread.currentThread())) {
            set(initialValue());
        }
        return values.get(Thread.currentThread());
    }

    public void set(T value) {
        values.put(Thread.currentThread(), value);
    }

    public void remove() {
        values.remove(Thread.currentThread());
    }
}
