package codeferry.prelude;

import java.math.BigInteger;

final class Primes {
    /** Miller and Rabin's test on fixed bases, which is exact below 3 * 10^24. */
    static boolean isProbablePrime(BigInteger value, int certainty) {
        BigInteger number = value.abs();
        if (certainty <= 0 || number.compareTo(BigInteger.TWO) < 0) {
            return certainty <= 0;
        }
        for (int prime : new int[] {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41}) {
            BigInteger base = BigInteger.valueOf(prime);
            if (number.mod(base).signum() == 0) {
                return number.equals(base);
            }
            if (!passes(number, base)) {
                return false;
            }
        }
        return true;
    }

    static BigInteger nextProbablePrime(BigInteger value) {
        if (value.signum() < 0) {
            throw new ArithmeticException("start < 0: " + value);
        }
        BigInteger candidate = value.add(BigInteger.ONE);
        while (!isProbablePrime(candidate, 1)) {
            candidate = candidate.add(BigInteger.ONE);
        }
        return candidate;
    }

    private static boolean passes(BigInteger number, BigInteger base) {
        BigInteger last = number.subtract(BigInteger.ONE);
        int twos = last.getLowestSetBit();
        BigInteger power = base.modPow(last.shiftRight(twos), number);
        boolean passed = power.equals(BigInteger.ONE);
        for (int i = 0; i < twos && !passed; i++) {
            passed = power.equals(last);
            power = power.multiply(power).mod(number);
        }
        return passed;
    }
}
