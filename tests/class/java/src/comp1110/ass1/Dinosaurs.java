package comp1110.ass1;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A right solution of the assignment. */
public final class Dinosaurs {
    /** What lies at a point. */
    public enum State { WATER, EMPTY, GREEN, RED }

    /** Each tile facing north, row by row, as places in State. */
    private static final String[] TILES = {"013001", "022002", "300310", "200210", "100220", "033001"};
    private final Objective objective;
    private List<String> down = List.of();

    public Dinosaurs(Objective objective) {
        this.objective = objective;
    }

    public void initializeBoardState(String tiles) {
        down = tiles.isEmpty() ? List.of() : Arrays.asList(tiles.split("(?<=\\G....)"));
    }

    /** Returns the two cells that a placement covers. */
    private static List<Location> cells(String tile) {
        int x = tile.charAt(1) - '0';
        int y = tile.charAt(2) - '0';
        boolean isUpright = "NS".contains(tile.substring(3));
        return List.of(new Location(x, y), isUpright ? new Location(x, y + 1) : new Location(x + 1, y));
    }

    /** Returns where one of a tile's six corners lies. They are numbered row by row, as it faces north. */
    private static Location corner(String tile, int index) {
        int i = index % 2;
        int j = index / 2;
        int[] turned = new int[][] {{i, j}, {2 - j, i}, {1 - i, 2 - j}, {j, 1 - i}}["NESW".indexOf(tile.charAt(3))];
        return new Location(cells(tile).get(0).x() + turned[0], cells(tile).get(0).y() + turned[1]);
    }

    /** Returns what one of a tile's corners shows, as an index into State. */
    private static int face(String tile, int index) {
        return TILES[tile.charAt(0) - 'a'].charAt(index) - '0';
    }

    public static boolean isPlacementOnBoard(String tile) {
        return cells(tile).get(1).x() < 4 && cells(tile).get(1).y() < 3;
    }

    public boolean doesPlacementOverlap(String tile) {
        return cells(tile).stream().anyMatch(this::isCovered);
    }

    private boolean isCovered(Location cell) {
        return down.stream().anyMatch(tile -> cells(tile).contains(cell));
    }

    public boolean isPlacementConsistent(String tile) {
        return (face(tile, 0) == 0) == (getLocationState(corner(tile, 0)) == State.WATER);
    }

    public boolean isPlacementDangerous(String tile) {
        return IntStream.range(0, 6).anyMatch(at -> face(tile, at) + getLocationState(corner(tile, at)).ordinal() == 5);
    }

    public boolean violatesObjective(String tile) {
        Set<Location> wanted = new HashSet<>();
        for (String ends : objective.connections().split("(?<=\\G....)")) {
            int left = Math.min(ends.charAt(0), ends.charAt(2)) - '0';
            wanted.add(new Location(left, Math.min(ends.charAt(1), ends.charAt(3)) - '0'));
        }
        boolean isBackwards = "ES".contains(tile.substring(3));
        return IntStream.range(0, 2).anyMatch(half -> {
            long homes = IntStream.range(2 * half, 2 * half + 4).filter(at -> face(tile, at) > 1).count();
            return (homes == 2) != wanted.contains(cells(tile).get(isBackwards ? 1 - half : half));
        });
    }

    public State getLocationState(Location point) {
        int state = 1 - (point.x() + point.y()) % 2;
        for (String tile : down) {
            for (int at = 0; at < 6; at++) {
                state = corner(tile, at).equals(point) ? Math.max(state, face(tile, at)) : state;
            }
        }
        return State.values()[state];
    }

    public Set<String> findCandidatePlacements(Location cell) {
        Set<String> found = new HashSet<>();
        for (int choice = 0; choice < 24; choice++) {
            String tile = "" + "abcdef".charAt(choice / 4) + cell.x() + cell.y() + "NESW".charAt(choice % 4);
            if (!String.join("", down).contains(tile.substring(0, 1))
                    && isPlacementOnBoard(tile) && isPlacementConsistent(tile)
                    && !doesPlacementOverlap(tile) && !isPlacementDangerous(tile) && !violatesObjective(tile)) {
                found.add(tile);
            }
        }
        return found;
    }

    public Set<String> getSolutions() {
        initializeBoardState(objective.tiles());
        for (int index = 0; index < 12; index++) {
            Location cell = new Location(index % 4, index / 4);
            if (!isCovered(cell)) {
                Set<String> found = new HashSet<>();
                for (String tile : findCandidatePlacements(cell)) {
                    Objective further = new Objective(objective.connections(), objective.tiles() + tile, 1);
                    found.addAll(new Dinosaurs(further).getSolutions());
                }
                return found;
            }
        }
        return Set.of(objective.tiles());
    }
}
