import java.util.Arrays;

/** A correct solution of the lab, with which puz checks that it can mark Java at all. */
public class Accordion {
    private static final String LABELS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    private static boolean canMove(Card[] table, int length, int from, int distance) {
        if (from < distance || from >= length) {
            return false;
        }
        Card onto = table[from - distance];
        return table[from].getRank() == onto.getRank() || table[from].getSuit() == onto.getSuit();
    }

    public String findValidMoves(Card[] table, int tableLength) {
        StringBuilder moves = new StringBuilder();
        for (int from = 0; from < tableLength; from++) {
            for (int distance = 1; distance <= 3; distance += 2) {
                if (canMove(table, tableLength, from, distance)) {
                    moves.append(' ').append(LABELS.charAt(from)).append(distance);
                }
            }
        }
        return moves.toString().trim();
    }

    public Card[] play(Card[] table, String moveSequence) {
        Card[] row = table.clone();
        int length = row.length;
        for (String word : moveSequence.split(" ")) {
            int from = word.matches("[a-zA-Z][13]") ? LABELS.indexOf(word.charAt(0)) : -1;
            if (from >= 0 && canMove(row, length, from, word.charAt(1) - '0')) {
                row[from - (word.charAt(1) - '0')] = row[from];
                length--;
                System.arraycopy(row, from + 1, row, from, length - from);
            }
        }
        return Arrays.copyOf(row, length);
    }
}
