package codeferry.driver.running;

import codeferry.driver.values.Fields;
import codeferry.driver.values.Heap;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** An exception in the shape of `records.cases.Raised`. */
record Raised(List<String> kinds, String message, String trace, boolean worded) {
    /** What the JVM itself says, when an instruction in the project's code fails. */
    private static final Pattern JVM_MESSAGE = Pattern.compile(
            "/ by zero|Index -?\\d+ out of bounds for length \\d+|class \\S+ cannot be cast to class .*|-\\d+");

    static Raised of(Throwable thrown, Heap heap) {
        StackTraceElement[] frames = thrown.getStackTrace();
        var place = Arrays.stream(frames).filter(frame -> isProjects(frame, heap)).findFirst();
        String message = messageOf(thrown);
        boolean madeHere = frames.length > 0 && isProjects(frames[0], heap) && !(thrown instanceof ArrayStoreException);
        boolean worded = madeHere && !JVM_MESSAGE.matcher(message).matches() && !quotesCause(thrown, message);
        return new Raised(
                heap.names.kinds(thrown.getClass()), message,
                place.map(frame -> frame.getFileName() + ":" + frame.getLineNumber()).orElse(""),
                worded && !message.isEmpty());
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

    private static boolean quotesCause(Throwable thrown, String message) {
        Throwable cause = thrown.getCause();
        return cause != null && (message.contains(cause.getClass().getName()) || message.contains(messageOf(cause)));
    }

    private static boolean isProjects(StackTraceElement frame, Heap heap) {
        return heap.catalogue.typeId(frame.getClassName()) != null;
    }
}
