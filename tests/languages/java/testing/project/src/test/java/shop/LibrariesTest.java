package shop;

import static org.junit.jupiter.api.Assertions.*;

import com.google.common.base.Preconditions;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.io.*;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.text.MessageFormat;
import java.util.*;
import java.util.concurrent.*;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.translate.LookupTranslator;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** Libraries that tests lean on, and that the check against the JDK cannot reach. */
class LibrariesTest {
    static class Counted implements Serializable {
        int count = 2;
        transient int twice = 7;
        transient String note = "kept in memory";

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            twice += 2 * count;
        }
    }

    static class Shouting extends BufferedReader {
        Shouting(String text) { super(new StringReader(text)); }
        @Override public String readLine() throws IOException { return super.readLine() + "!"; }
    }

    static class Doubling extends FilterOutputStream {
        Doubling(OutputStream out) { super(out); }
        @Override public void write(int value) throws IOException { out.write(value); super.write(value); }
    }

    @Test void storedObjectsLoseTransientsAndRunTheirHooks() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(new Counted());
        Counted back = (Counted) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertEquals(4, back.twice);
        assertNull(back.note);
    }

    @Test void streamsCanBeExtended() throws IOException {
        BufferedReader reader = new Shouting("ab\r\nc");
        assertEquals('a', reader.read());
        assertEquals("b!", reader.readLine());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new Doubling(bytes).write(new byte[] {1, -2});
        assertArrayEquals(new byte[] {1, 1, -2, -2}, bytes.toByteArray());
    }

    @Test void numbersAsBytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream data = new DataOutputStream(bytes);
        data.writeInt(-2);
        data.writeLong(Long.MIN_VALUE + 3);
        ByteBuffer buffer = ByteBuffer.wrap(bytes.toByteArray());
        assertEquals(-2, buffer.getInt());
        assertEquals(Long.MIN_VALUE + 3, buffer.getLong());
        assertThrows(BufferUnderflowException.class, buffer::get);
        assertEquals(-2, new DataInputStream(new ByteArrayInputStream(buffer.array())).readInt());
        assertArrayEquals(new byte[] {2, 1}, ByteBuffer.allocate(2).order(ByteOrder.LITTLE_ENDIAN).putShort((short) 258).array());
    }

    @Test void messages() {
        ResourceBundle bundle = ResourceBundle.getBundle("shop.Messages", Locale.US);
        assertEquals("Good day", bundle.getString("greeting"));
        assertEquals("Ann's total: 1,200", MessageFormat.format(bundle.getString("total"), "Ann", 1200));
        assertEquals("{0} true {2}", new MessageFormat("'{0}' {1} {2}").format(new Object[] {1, true}));
        assertThrows(MissingResourceException.class, () -> bundle.getString("absent"));
    }

    @Test void workOnOtherThreads() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        CountDownLatch started = new CountDownLatch(1);
        Future<Integer> price = pool.submit(() -> { started.await(); return Basket.price(2); });
        pool.execute(started::countDown);
        assertEquals(6, price.get());
        assertThrows(ExecutionException.class, pool.submit(() -> Basket.price(-1))::get);
        pool.shutdown();
        assertTrue(pool.awaitTermination(1, TimeUnit.MINUTES));
    }

    @Test void otherMembersOfAnEnum() {
        assertEquals("[SMALL, LARGE]", EnumSet.complementOf(EnumSet.of(Basket.Size.MEDIUM)).toString());
    }

    @Test void commons() throws IOException {
        assertEquals(List.of("a", "b"), IOUtils.readLines(new StringReader("a\nb\n")));
        assertEquals("007", StringUtils.leftPad("7", 3, '0'));
        assertTrue(StringUtils.isBlank(null));
        assertEquals("&lt;&eacute;'", StringEscapeUtils.escapeHtml4("<\u00e9'"));
        assertEquals("2c1", new LookupTranslator(Map.of("a", "1", "ab", "2")).translate("abca"));
    }

    @Test void guavaAndLogging() {
        assertEquals(ImmutableList.of(1, 2), Lists.newArrayList(1, 2));
        Exception error = assertThrows(IllegalStateException.class, () -> Preconditions.checkState(false, "%s of", 1, "a"));
        assertEquals("1 of [a]", error.getMessage());
        assertEquals("a", Preconditions.checkNotNull("a"));
        LoggerFactory.getLogger(Basket.class).debug("{} is logged", error);
    }

    @Test public void guavaBuildsJoinsAndSplits() {
        var prices = com.google.common.collect.ImmutableMap.<String, Integer>builder().put("b", 1).put("a", 2).build();
        var names = com.google.common.collect.ImmutableSet.<String>builder().add("c").addAll(prices.keySet()).add("c", "d").build();
        assertEquals("c-b-a-d", com.google.common.base.Joiner.on('-').join(names));
        assertEquals("[a, b]", com.google.common.base.Splitter.on(",").trimResults().omitEmptyStrings().splitToList("a,, b").toString());
    }

    @Test public void commonsCutsAndJoins() {
        String[] parts = org.apache.commons.lang3.StringUtils.split("a=b;;c", ';');
        assertEquals("a=b c", org.apache.commons.lang3.StringUtils.join(parts, " "));
        assertEquals("b", org.apache.commons.lang3.StringUtils.substringAfter(parts[0], "="));
        assertEquals("c", org.apache.commons.lang3.Validate.notBlank(parts[1]));
    }
}
