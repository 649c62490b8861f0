package comp1110.ass1;

import static org.junit.Assert.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.Test;

/**
 * Tests of the Dinosaurs assignment, for JUnit 4. With JUnit's jars in JUNIT, and the course's skeleton in
 * src, run them like this:
 *
 * <pre>
 * javac -d out -sourcepath src -cp "$JUNIT" DinosaursTest.java
 * java -cp "out:$JUNIT" org.junit.runner.JUnitCore comp1110.ass1.DinosaursTest
 * </pre>
 *
 * <p>The last argument of each line is the expected answer. A line about a board begins with the objective's
 * connections, and the tiles that are on the board.
 */
public class DinosaursTest {
    // The tests go here.

    static void toChar(String orientation, String expected) {
        assertEquals(orientation, expected, String.valueOf(Orientation.valueOf(orientation).toChar()));
    }

    static void toOrientation(String placement, String expected) {
        assertEquals(placement, Orientation.valueOf(expected), Tile.placementToOrientation(placement));
    }

    static void toLocation(String placement, String expected) {
        Location location = Tile.placementToLocation(placement);
        assertEquals(placement, expected, location.getX() + " " + location.getY());
    }

    /** Checks that many draws give every objective of a level, and no other. */
    static void newObjective(String level, String expected) {
        Set<String> drawn = new TreeSet<>();
        long deadline = System.currentTimeMillis() + 300;
        for (int draws = 0; draws < 2000 || drawn.size() < 20 && System.currentTimeMillis() < deadline; draws++) {
            drawn.add(String.valueOf(Objective.newObjective(Integer.parseInt(level)).getProblemNumber()));
        }
        assertEquals("the objectives of level " + level, new TreeSet<>(words(expected)), drawn);
    }

    static void onBoard(String connections, String tiles, String placement, String expected) {
        check(placement, "", expected, Dinosaurs.isPlacementOnBoard(placement));
    }

    static void overlap(String connections, String tiles, String placement, String expected) {
        check(placement, tiles, expected, game(connections, tiles).doesPlacementOverlap(placement));
    }

    static void consistent(String connections, String tiles, String placement, String expected) {
        check(placement, tiles, expected, game(connections, tiles).isPlacementConsistent(placement));
    }

    static void dangerous(String connections, String tiles, String placement, String expected) {
        check(placement, tiles, expected, game(connections, tiles).isPlacementDangerous(placement));
    }

    static void violates(String connections, String tiles, String placement, String expected) {
        check(placement, tiles, expected, game(connections, tiles).violatesObjective(placement));
    }

    static void island(String connections, String tiles, String point, String expected) {
        Object state = game(connections, tiles).getLocationState(location(point));
        check(point, tiles, expected, String.valueOf(state).toLowerCase(java.util.Locale.ROOT));
    }

    static void candidates(String connections, String tiles, String cell, String expected) {
        Collection<String> found = game(connections, tiles).findCandidatePlacements(location(cell));
        check(cell, tiles, sorted(words(expected)), sorted(found));
    }

    static void solutions(String connections, String tiles, String expected) {
        Collection<String> found = new Dinosaurs(new Objective(connections, tiles, 1)).getSolutions();
        check(connections, tiles, sorted(words(expected)), sorted(found));
    }

    private static void check(String subject, String tiles, String expected, Object actual) {
        assertEquals(subject + (tiles.isEmpty() ? "" : ", with " + tiles + " down"), expected, String.valueOf(actual));
    }

    private static Dinosaurs game(String connections, String tiles) {
        Dinosaurs game = new Dinosaurs(new Objective(connections, tiles, 1));
        game.initializeBoardState(tiles);
        return game;
    }

    private static Location location(String digits) {
        return new Location(digits.charAt(0) - '0', digits.charAt(1) - '0');
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? Collections.<String>emptyList() : Arrays.asList(text.split(" "));
    }

    /** Sorts some placements or solutions, and the tiles within each, as no order is asked for. */
    private static String sorted(Collection<String> items) {
        List<String> sorted = new ArrayList<>();
        for (String item : items) {
            String[] placements = item.split("(?<=\\G....)");
            Arrays.sort(placements);
            sorted.add(String.join("", placements));
        }
        Collections.sort(sorted);
        return String.join(" ", sorted);
    }
}
