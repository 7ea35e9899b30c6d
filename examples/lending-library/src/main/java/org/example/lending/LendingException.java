package org.example.lending;

/** A rule of the library stands in the way. */
public class LendingException extends RuntimeException {
    public LendingException(String message) {
        super(message);
    }
}
