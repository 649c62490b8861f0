/**
 * Accordion solitaire. The piles lie in a row, and only the top card of each one counts.
 *
 * <p>The piles are labelled a to z and then A to Z, from the left. A pile may move onto the pile 1 or 3 to
 * its left, if their top cards have the same suit or the same rank. The piles to its right then close the
 * gap. A move is written as the label and the distance: "d3" moves the fourth pile onto the first.
 *
 * <p>Use arrays, and no List.
 */
public class Accordion {
    /**
     * Returns every valid move, with one space between moves and none at either end, as in "b1 d1 d3".
     * Only the first tableLength entries of the array are the table.
     */
    public String findValidMoves(Card[] table, int tableLength) {
        throw new UnsupportedOperationException("findValidMoves is not written yet");
    }

    /**
     * Plays the moves, which have spaces between them, and returns the top cards that are left. A word that
     * is not a valid move is ignored. The array that is returned has no spare entries.
     */
    public Card[] play(Card[] table, String moveSequence) {
        throw new UnsupportedOperationException("play is not written yet");
    }
}
