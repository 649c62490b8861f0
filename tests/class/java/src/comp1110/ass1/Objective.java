package comp1110.ass1;

import java.util.Random;

/** The connections to make, and the tiles to start with. */
public record Objective(String connections, String tiles, int number) {
    /** Draws one of a level's 20 numbers. Nothing asks for that objective's connections, so it has none. */
    public static Objective newObjective(int difficulty) {
        int number = 20 * difficulty + 1 + new Random().nextInt(20);
        return new Objective("", "", number);
    }

    public int getProblemNumber() {
        return number;
    }
}
