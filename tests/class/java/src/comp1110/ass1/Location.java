package comp1110.ass1;

/** A point, or the cell of which it is the top-left corner. */
public record Location(int x, int y) {
    public int getX() {
        return x;
    }

    public int getY() {
        return y;
    }
}
