package codeferry.prelude;

/** A cell that holds a truth value. It takes no lock. */
public class AtomicBoolean {
    private boolean value;

    public AtomicBoolean() {
        this(false);
    }

    public AtomicBoolean(boolean value) {
        this.value = value;
    }

    public boolean get() {
        return value;
    }

    public void set(boolean value) {
        this.value = value;
    }

    public boolean getAndSet(boolean replacement) {
        boolean old = value;
        value = replacement;
        return old;
    }

    public boolean compareAndSet(boolean expected, boolean replacement) {
        if (value != expected) {
            return false;
        }
        value = replacement;
        return true;
    }

    @Override
    public String toString() {
        return String.valueOf(value);
    }
}
