package codeferry.prelude;

import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** A cell that holds a reference. It takes no lock. */
public class AtomicReference<V> {
    private V value;

    public AtomicReference() {
        this(null);
    }

    public AtomicReference(V value) {
        this.value = value;
    }

    public V get() {
        return value;
    }

    public void set(V value) {
        this.value = value;
    }

    public V getAndSet(V replacement) {
        V old = value;
        value = replacement;
        return old;
    }

    public boolean compareAndSet(V expected, V replacement) {
        if (value != expected) {
            return false;
        }
        value = replacement;
        return true;
    }

    public V getAndUpdate(UnaryOperator<V> function) {
        return getAndSet(function.apply(value));
    }

    public V updateAndGet(UnaryOperator<V> function) {
        return value = function.apply(value);
    }

    public V accumulateAndGet(V operand, BinaryOperator<V> function) {
        return value = function.apply(value, operand);
    }

    @Override
    public String toString() {
        return String.valueOf(value);
    }
}
