package comp1110.ass1;

/** Takes apart a placement such as b21W: its tile, its x, its y and its orientation. */
public final class Tile {
    private Tile() {}

    public static Orientation placementToOrientation(String placement) {
        return Orientation.values()["NESW".indexOf(placement.charAt(3))];
    }

    public static Location placementToLocation(String placement) {
        return new Location(placement.charAt(1) - '0', placement.charAt(2) - '0');
    }
}
