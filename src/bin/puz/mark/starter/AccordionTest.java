import static org.junit.Assert.assertEquals;

import java.util.Arrays;
import org.junit.Test;

/**
 * Tests of the Accordion lab, for JUnit 4. With its jars in JUNIT, run them like this:
 *
 * <pre>
 * javac -cp "$JUNIT" *.java
 * java -cp ".:$JUNIT" org.junit.runner.JUnitCore AccordionTest
 * </pre>
 *
 * <p>A card is written as its suit and then its rank: HK is the king of hearts, S1 the ace of spades, and
 * DT the ten of diamonds.
 */
public class AccordionTest {
    // The tests go here.

    /** Checks findValidMoves, also on an array that is longer than the table. The moves may be in any order. */
    static void moves(String cards, String expected) {
        Card[] table = cards(cards);
        Card[] longer = Arrays.copyOf(table, table.length + 1);
        longer[table.length] = table[table.length - 1];
        assertEquals("the moves of " + cards,
                sorted(expected), sorted(new Accordion().findValidMoves(table, table.length)));
        assertEquals("the moves of " + cards + ", with a spare entry in the array",
                sorted(expected), sorted(new Accordion().findValidMoves(longer, table.length)));
    }

    /** Checks the cards that play leaves. */
    static void play(String cards, String sequence, String expected) {
        assertEquals("playing \"" + sequence + "\" on " + cards,
                Arrays.toString(cards(expected)), Arrays.toString(new Accordion().play(cards(cards), sequence)));
    }

    private static Card[] cards(String text) {
        String[] words = text.split(" ");
        Card[] cards = new Card[words.length];
        for (int index = 0; index < words.length; index++) {
            Card.Suit suit = Card.Suit.values()["CDHS".indexOf(words[index].charAt(0))];
            Card.Rank rank = Card.Rank.values()["23456789TJQK1".indexOf(words[index].charAt(1))];
            cards[index] = new Card(rank, suit);
        }
        return cards;
    }

    private static String sorted(String moves) {
        String[] words = moves.split(" ", -1);
        Arrays.sort(words);
        return String.join(" ", words);
    }
}
