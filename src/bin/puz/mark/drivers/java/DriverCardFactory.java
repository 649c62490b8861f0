import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Works out how to construct a student's Card, which may be Card(Rank, Suit), Card(String), Card.of(int, char)
 * or many other things.
 *
 * <p>It tries each constructor and static factory with each usual spelling of ranks and suits, and takes the
 * first that makes 52 different cards. That is enough, because the game only asks whether two ranks or two
 * suits are the same. Which number stands for hearts, say, cannot change a right program's answer.
 */
final class DriverCardFactory {
    private static final String SUIT_LETTERS = "CDHS";
    private static final String RANK_LETTERS = "123456789TJQK";

    /** The usual spellings of the ranks, from the ace up. */
    private static final String[] RANK_SPELLINGS = {
        "1 2 3 4 5 6 7 8 9 T J Q K",
        "A 2 3 4 5 6 7 8 9 T J Q K",
        "A 2 3 4 5 6 7 8 9 10 J Q K",
        "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING",
        "ACE DEUCE THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING",
        "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King",
        "Ace 2 3 4 5 6 7 8 9 10 Jack Queen King",
        "1 2 3 4 5 6 7 8 9 10 11 12 13",
        "14 2 3 4 5 6 7 8 9 10 11 12 13",
        "0 1 2 3 4 5 6 7 8 9 10 11 12",
    };
    private static final String[] SUIT_SPELLINGS = {
        "C D H S", "CLUBS DIAMONDS HEARTS SPADES", "Clubs Diamonds Hearts Spades", "clubs diamonds hearts spades",
        "c d h s", "1 2 3 4", "0 1 2 3",
    };

    private static final Map<Class<?>, DriverCardFactory> FACTORIES = new HashMap<>();

    /** The constructor or static method that makes a card. */
    private final Executable maker;
    /** Its arguments for each card, by suit and then by rank. */
    private final Object[][] arguments;

    private DriverCardFactory(Executable maker, Object[][] arguments) {
        this.maker = maker;
        this.arguments = arguments;
    }

    /** Returns the factory for a class of cards, or reports that none can be found. */
    static DriverCardFactory of(Class<?> cardClass) throws Driver.Report {
        if (!FACTORIES.containsKey(cardClass)) {
            FACTORIES.put(cardClass, search(cardClass));
        }
        if (FACTORIES.get(cardClass) == null) {
            throw Driver.Report.cannotMark("puz cannot construct its " + cardClass.getSimpleName()
                    + " from a rank and a suit; `--driver java` prints a driver that you can change");
        }
        return FACTORIES.get(cardClass);
    }

    /** Makes a card from text such as HK. */
    Object make(String text) throws ReflectiveOperationException {
        return make(SUIT_LETTERS.indexOf(text.charAt(0)) * 13 + RANK_LETTERS.indexOf(text.charAt(1)));
    }

    private Object make(int index) throws ReflectiveOperationException {
        if (maker instanceof Method) {
            return ((Method) maker).invoke(null, arguments[index]);
        }
        return ((Constructor<?>) maker).newInstance(arguments[index]);
    }

    /** Returns the values of an object's fields as text, which is the same for a card and its copy. */
    static String contentsOf(Object value) throws IllegalAccessException {
        return contentsOf(value, 2);
    }

    private static String contentsOf(Object value, int depth) throws IllegalAccessException {
        if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        } else if (value == null || value.getClass().getClassLoader() == null) {
            return Arrays.deepToString(new Object[] {value});
        }
        StringBuilder contents = new StringBuilder();
        Class<?> type = value.getClass();
        for (; depth > 0 && type.getClassLoader() != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    field.setAccessible(true);
                    contents.append(contentsOf(field.get(value), depth - 1)).append(';');
                }
            }
        }
        return contents.toString();
    }

    /** Returns the first factory whose cards also survive their own getters, or else any that works, or null. */
    private static DriverCardFactory search(Class<?> cardClass) {
        DriverCardFactory fallback = null;
        for (Executable maker : makersOf(cardClass)) {
            for (String suits : SUIT_SPELLINGS) {
                for (String ranks : RANK_SPELLINGS) {
                    for (int layout = 0; layout < 3; layout++) {
                        DriverCardFactory factory = attempt(maker, suits.split(" "), ranks.split(" "), layout);
                        if (factory != null && factory.survivesGetters(cardClass)) {
                            return factory;
                        }
                        fallback = fallback != null ? fallback : factory;
                    }
                }
            }
        }
        return fallback;
    }

    /** Lists the ways to make a card. Those that take an enum come first, as they leave least to guess. */
    private static List<Executable> makersOf(Class<?> cardClass) {
        List<Executable> all = new ArrayList<>(Arrays.<Executable>asList(cardClass.getDeclaredConstructors()));
        for (Method method : cardClass.getDeclaredMethods()) {
            if (Modifier.isStatic(method.getModifiers()) && method.getReturnType() == cardClass) {
                all.add(method);
            }
        }
        List<Executable> makers = new ArrayList<>();
        for (Executable maker : all) {
            if (maker.getParameterCount() > 0 && !maker.isSynthetic()) {
                maker.setAccessible(true);
                makers.add(maker.getParameterTypes()[0].isEnum() ? 0 : makers.size(), maker);
            }
        }
        return makers;
    }

    /**
     * Returns a factory if one spelling makes 52 different cards, and otherwise null. Layout 0 has the suit
     * first, and 1 the rank. Layout 2 is for a single parameter, which gets text such as "KING of HEARTS".
     */
    private static DriverCardFactory attempt(Executable maker, String[] suits, String[] ranks, int layout) {
        Class<?>[] types = maker.getParameterTypes();
        DriverCardFactory factory = new DriverCardFactory(maker, new Object[52][types.length]);
        Set<String> deck = new HashSet<>();
        try {
            for (int index = 0; index < 52; index++) {
                String suit = suits[index / 13];
                String rank = ranks[index % 13];
                Object[] arguments = factory.arguments[index];
                if (types.length == 1) {
                    arguments[0] = new String[] {suit + rank, rank + suit, rank + " of " + suit}[layout];
                } else {
                    arguments[layout] = convert(suit, index / 13, 4, types[layout]);
                    arguments[1 - layout] = convert(rank, index % 13, 13, types[1 - layout]);
                }
                // Any further parameter says something else, such as whether the card is face up.
                for (int other = 2; other < types.length; other++) {
                    arguments[other] = DriverReflection.emptyValue(types[other]);
                }
                deck.add(contentsOf(factory.make(index)));
            }
        } catch (ReflectiveOperationException | RuntimeException | LinkageError unsuitable) {
            return null;
        }
        return deck.size() == 52 ? factory : null;
    }

    /** Converts the spelling of a rank or suit, which is number `index` of `count`, to a parameter's type. */
    private static Object convert(String spelling, int index, int count, Class<?> type) {
        if (type.isEnum()) {
            return constantOf(type.getEnumConstants(), index, count);
        } else if (type == int.class || type == Integer.class) {
            return Integer.valueOf(spelling);
        } else if ((type == char.class || type == Character.class) && spelling.length() == 1) {
            return spelling.charAt(0);
        }
        return spelling;
    }

    /** Finds an enum's constant by any usual name, or else by its place if there is no spare one such as JOKER. */
    private static Object constantOf(Object[] constants, int index, int count) {
        Map<String, Object> byName = new HashMap<>();
        for (Object constant : constants) {
            String name = ((Enum<?>) constant).name().toUpperCase(Locale.ROOT);
            byName.put(name, constant);
            byName.put(name + "S", constant);
        }
        for (String spelling : count == 4 ? SUIT_SPELLINGS : RANK_SPELLINGS) {
            List<String> names = Arrays.asList(spelling.split(" "));
            if (byName.keySet().containsAll(names)) {
                return byName.get(names.get(index));
            }
        }
        if (constants.length != count) {
            throw new IllegalArgumentException("the constants are neither ranks nor suits");
        }
        return constants[index];
    }

    /** Returns whether every card can be asked for its rank, its text and so on. A wrong spelling fails there. */
    private boolean survivesGetters(Class<?> cardClass) {
        try {
            for (Method method : cardClass.getDeclaredMethods()) {
                if (method.getParameterCount() == 0 && method.getReturnType() != void.class
                        && !Modifier.isStatic(method.getModifiers())) {
                    method.setAccessible(true);
                    for (int index = 0; index < 52; index++) {
                        method.invoke(make(index));
                    }
                }
            }
            return true;
        } catch (ReflectiveOperationException | RuntimeException thrown) {
            return false;
        }
    }
}
