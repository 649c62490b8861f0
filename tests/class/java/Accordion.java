import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A right solution of the lab. */
final class Accordion {
    private static final String LABELS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    private static boolean canGo(List<Card> row, int from, int far) {
        return from >= far && from < row.size() && row.get(from).matches(row.get(from - far));
    }

    static String findValidMoves(Card[] table, int tableLength) {
        List<String> moves = new ArrayList<>();
        for (int from = 0; from < tableLength; from++) {
            for (int far = 1; far <= 3; far += 2) {
                if (canGo(Arrays.asList(table), from, far)) {
                    moves.add(LABELS.charAt(from) + "" + far);
                }
            }
        }
        return String.join(" ", moves);
    }

    static Card[] play(Card[] table, String moveSequence) {
        List<Card> row = new ArrayList<>(Arrays.asList(table));
        for (String word : moveSequence.split(" ")) {
            System.out.println("trying " + word);
            if (word.matches("[a-zA-Z][13]") && canGo(row, LABELS.indexOf(word.charAt(0)), word.charAt(1) - '0')) {
                int from = LABELS.indexOf(word.charAt(0));
                row.set(from - (word.charAt(1) - '0'), row.remove(from));
            }
        }
        return row.toArray(new Card[0]);
    }
}
