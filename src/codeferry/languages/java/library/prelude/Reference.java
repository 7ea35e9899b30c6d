package codeferry.prelude;

/** Stands for a weak or a soft reference. It keeps its object until it is cleared, as those may. */
public class Reference<T> {
    private T referent;

    public Reference(T referent) {
        this.referent = referent;
    }

    public Reference(T referent, ReferenceQueue<? super T> queue) {
        this(referent);
    }

    public T get() {
        return referent;
    }

    public void clear() {
        referent = null;
    }
}
