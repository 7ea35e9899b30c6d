class Seat {
    private final short row;

    Seat(short row) {
        this.row = row;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Seat && ((Seat) other).row == row;
    }

    @Override
    public String toString() {
        return "Seat " + row;
    }
}
