import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Answers the Accordion lab's questions by calling the student's methods. */
final class DriverForAccordion {
    private DriverForAccordion() {}

    /**
     * Makes one of the student's cards from text such as HK: C, D, H or S, and then 1 to 9, T, J, Q or K.
     *
     * <p>CHANGE THIS if puz cannot construct your lab's Card. You may name the student's classes here, as
     * in `return new Card(text);`.
     */
    private static Object card(Class<?> cardClass, String text) throws Exception {
        return DriverCardFactory.of(cardClass).make(text);
    }

    /** Calls findValidMoves twice: on an array that is the table, and on one that has a spare entry. */
    static String moves(DriverReflection program, String[] cards) throws Exception {
        Method method = program.method("String findValidMoves(Card[] table, int tableLength)",
                String.class, "findValidMoves", Object[].class, int.class);
        int length = cards.length;
        Object table = table(method, cards);
        String answer = (String) DriverReflection.call(method, program.receiverFor(method), table, length);

        // Closing a gap in an array leaves a copy of its last card behind, so that is the spare entry.
        String[] longer = Arrays.copyOf(cards, length + 1);
        longer[length] = cards[length - 1];
        String second;
        try {
            Object again = DriverReflection.call(method, program.receiverFor(method), table(method, longer), length);
            if (wordsOf((String) again).equals(wordsOf(answer))) {
                return answer;
            }
            second = "it gave \"" + again + "\"";
        } catch (InvocationTargetException thrown) {
            second = "it threw " + Driver.describe(thrown);
        }
        throw Driver.Report.fault("findValidMoves must read only the first tableLength entries. With tableLength "
                + length + " it gave \"" + answer + "\", but when the array had a spare entry " + second + ".");
    }

    /** Calls play, and returns the text of each card that is left. */
    static String play(DriverReflection program, String[] cards, String sequence) throws Exception {
        Method method = program.method("Card[] play(Card[] table, String moveSequence)",
                Object[].class, "play", Object[].class, String.class);
        Object[] table = table(method, cards);

        // The method may return the same objects or copies, and a Card need have no `equals`.
        Map<String, String> byContents = new HashMap<>();
        Map<Object, String> byIdentity = new IdentityHashMap<>();
        for (int index = 0; index < cards.length; index++) {
            byContents.put(DriverCardFactory.contentsOf(table[index]), cards[index]);
            byIdentity.put(table[index], cards[index]);
        }
        Map<String, String> names = byContents.size() == cards.length ? byContents : new HashMap<String, String>();

        List<String> left = new ArrayList<>();
        for (Object card : (Object[]) DriverReflection.call(method, program.receiverFor(method), table, sequence)) {
            if (card == null) {
                throw Driver.Report.fault("play returned an array with a null in it. It must have no spare entries.");
            }
            String text = names.getOrDefault(DriverCardFactory.contentsOf(card), byIdentity.get(card));
            left.add(text != null ? text : textOfCopy(card, table(method, cards), cards));
        }
        return String.join(" ", left);
    }

    /** Finds a card among the table's by how it prints. One that is not there is the student's invention. */
    private static String textOfCopy(Object card, Object[] table, String[] cards) {
        for (int index = 0; index < table.length; index++) {
            if (table[index].toString().equals(card.toString())) {
                return cards[index];
            }
        }
        return card.toString();
    }

    /** Makes the array of cards that a method takes as its first parameter. */
    private static Object[] table(Method method, String[] cards) throws Exception {
        Class<?> cardClass = method.getParameterTypes()[0].getComponentType();
        Object[] table = (Object[]) Array.newInstance(cardClass, cards.length);
        for (int index = 0; index < cards.length; index++) {
            table[index] = card(cardClass, cards[index]);
        }
        return table;
    }

    private static HashSet<String> wordsOf(String text) {
        return new HashSet<>(Arrays.asList(text.split(" ")));
    }
}
