package comp1110.ass1;

/** The way that a tile faces. */
public enum Orientation {
    NORTH, EAST, SOUTH, WEST;

    public char toChar() {
        return name().charAt(0);
    }
}
