package codeferry.prelude;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.UUID;

/** A UUID as two halves of 64 bits. */
final class Identifiers {
    static UUID of(long high, long low) {
        String digits = String.format("%016x%016x", high, low);
        return UUID.fromString(digits.replaceFirst("(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-"));
    }

    /** Java takes five groups of any length, and keeps the last digits of each. */
    static String padded(String text) {
        if (text.length() > 36) {
            throw new IllegalArgumentException("UUID string too large");
        }
        String[] groups = text.split("-", -1);
        if (groups.length != 5) {
            throw new IllegalArgumentException("Invalid UUID string: " + text);
        }
        int[] widths = {8, 4, 4, 4, 12};
        for (int index = 0; index < 5; index++) {
            groups[index] = String.format("%016x", Long.parseLong(groups[index], 16)).substring(16 - widths[index]);
        }
        return String.join("-", groups);
    }

    static UUID ofName(byte[] name) throws NoSuchAlgorithmException {
        BigInteger hash = new BigInteger(MessageDigest.getInstance("MD5").digest(name));
        return of(hash.shiftRight(64).longValue() & ~0xF000L | 0x3000L, hash.longValue() << 2 >>> 2 | Long.MIN_VALUE);
    }

    static long high(UUID identifier) { return Long.parseUnsignedLong(digits(identifier).substring(0, 16), 16); }

    static long low(UUID identifier) { return Long.parseUnsignedLong(digits(identifier).substring(16), 16); }

    static int version(UUID identifier) { return (int) (high(identifier) >> 12) & 15; }

    static int variant(UUID identifier) {
        int bits = (int) (low(identifier) >>> 61);
        return bits < 4 ? 0 : bits < 6 ? 2 : bits;
    }

    static int compare(UUID first, UUID second) {
        int order = Long.compare(high(first), high(second));
        return order == 0 ? Long.compare(low(first), low(second)) : order;
    }

    static int hash(UUID identifier) { return Long.hashCode(high(identifier) ^ low(identifier)); }

    private static String digits(UUID identifier) { return identifier.toString().replace("-", ""); }
}
