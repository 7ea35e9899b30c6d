import java.io.*;
import java.text.*;
import java.time.*;
import java.util.*;
import java.util.stream.*;

class Formats {
    static String dataComesBackAsItWasWritten() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeUTF("a\0\u00e9\u20ac");
        out.writeBoolean(true);
        out.writeFloat(0.5f);
        out.writeChars("b");
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        return Arrays.toString(bytes.toByteArray()) + in.readUTF() + in.readBoolean() + in.readFloat() + in.readChar();
    }

    static String aLocaleChoosesTheSeparators() {
        MessageFormat message = new MessageFormat("");
        message.setLocale(Locale.GERMANY);
        message.applyPattern("{0} {1,number,#.00}");
        return message.format(new Object[] {1234.5, 2}) + NumberFormat.getInstance(Locale.FRANCE).format(1234.5);
    }

    static String aCalendarWaitsForAllItsFields() {
        Calendar calendar = new GregorianCalendar(2023, Calendar.JANUARY, 31);
        calendar.set(Calendar.MONTH, Calendar.FEBRUARY);
        calendar.set(Calendar.DAY_OF_MONTH, 1);
        return calendar.get(Calendar.MONTH) + " " + calendar.get(Calendar.DAY_OF_WEEK);
    }

    static String aClockCanStandStill() {
        Clock clock = Clock.fixed(Instant.ofEpochMilli(1500), ZoneOffset.UTC);
        return clock.millis() + " " + Instant.now(clock).plus(Duration.ofHours(1));
    }

    static String aCollectorIsMadeOfItsParts() {
        return Stream.of("a", "b").collect(Collector.of(StringBuilder::new, StringBuilder::append, StringBuilder::append, StringBuilder::toString));
    }

    static String aCoderReportsWhatItCannotHold() throws java.io.IOException {
        var charset = java.nio.charset.StandardCharsets.US_ASCII;
        var bytes = charset.newEncoder().encode(java.nio.CharBuffer.wrap("plain"));
        String text = charset.newDecoder().decode(bytes).toString();
        try {
            return text + charset.newDecoder().decode(java.nio.ByteBuffer.wrap(new byte[] {-1}));
        } catch (java.nio.charset.CharacterCodingException malformed) {
            return text;
        }
    }
}
