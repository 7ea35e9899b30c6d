package codeferry.driver.running;

import codeferry.driver.values.Fields;
import codeferry.driver.values.Heap;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** An exception in the shape of `records.cases.Raised`. */
record Raised(List<String> kinds, String message, String trace) {
    static Raised of(Throwable thrown, Heap heap) {
        String place = Arrays.stream(thrown.getStackTrace())
                .filter(frame -> heap.catalogue.typeId(frame.getClassName()) != null)
                .findFirst()
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
        return new Raised(heap.names.kinds(thrown.getClass()), messageOf(thrown), place);
    }

    /** The JVM words a null pointer's message only when asked, so the project's own is in the field. */
    private static String messageOf(Throwable thrown) {
        try {
            Object message = thrown.getClass() == NullPointerException.class
                    ? Fields.read(thrown, Throwable.class, "detailMessage")
                    : thrown.getMessage();
            return Objects.toString(message, "");
        } catch (RuntimeException broken) {
            return "";
        }
    }
}
