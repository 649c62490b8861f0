import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Answers the Dinosaurs assignment's questions by calling the student's methods. */
final class DriverForDinosaurs {
    /** With this many draws, a fair choice among 20 misses one about once in 10^43 times. */
    private static final int DRAWS = 2000;
    /** How long drawing goes on for a program that has not shown all 20, as it may seed from the clock. */
    private static final long MAX_DRAWING_NANOS = 300_000_000;

    private final DriverReflection program;

    private DriverForDinosaurs(DriverReflection program) {
        this.program = program;
    }

    /** Returns the answer to a question, whose first field is the task. */
    static String answer(DriverReflection program, String[] fields) throws Exception {
        DriverForDinosaurs driver = new DriverForDinosaurs(program);
        switch (fields[0]) {
            case "to-char":
                return driver.toChar(fields[1]);
            case "to-orientation":
                return nameOf(driver.decode("Orientation", "placementToOrientation", fields[1]));
            case "to-location":
                return driver.coordinatesOf(driver.decode("Location", "placementToLocation", fields[1]));
            case "new-objective":
                return driver.drawObjectives(Integer.parseInt(fields[1]));
            case "on-board":
                return driver.rule("isPlacementOnBoard", fields);
            case "overlap":
                return driver.rule("doesPlacementOverlap", fields);
            case "consistent":
                return driver.rule("isPlacementConsistent", fields);
            case "dangerous":
                return driver.rule("isPlacementDangerous", fields);
            case "violates":
                return driver.rule("violatesObjective", fields);
            case "island":
                return nameOf(driver.atLocation("State", void.class, "getLocationState", fields));
            case "candidates":
                return join(driver.atLocation("Set<String>", Iterable.class, "findCandidatePlacements", fields));
            default:
                Method method = program.method("Set<String> getSolutions()", Iterable.class, "getSolutions");
                return join(DriverReflection.call(method, driver.newGame(method, fields)));
        }
    }

    private String toChar(String constant) throws Exception {
        Class<?> orientation = program.classNamed("Orientation");
        Method method = program.method("char toChar()", char.class, "toChar");
        if (orientation != null && orientation.isEnum()) {
            for (Object value : orientation.getEnumConstants()) {
                if (nameOf(value).equals(constant) && method.getDeclaringClass().isInstance(value)) {
                    return String.valueOf(DriverReflection.call(method, value));
                }
            }
        }
        throw Driver.Report.fault("The program needs an enum Orientation, with " + constant + " and `char toChar()`.");
    }

    /** Calls one of Tile's static methods that take a placement apart. */
    private Object decode(String returned, String name, String placement) throws Exception {
        String signature = "static " + returned + " " + name + "(String)";
        Method method = program.method(signature, Object.class, name, String.class);
        return DriverReflection.call(method, program.receiverFor(method), placement);
    }

    private String coordinatesOf(Object location) throws Exception {
        Object x = DriverReflection.call(getter(location, "getX"), location);
        return x + " " + DriverReflection.call(getter(location, "getY"), location);
    }

    /** Returns the number of every objective that is drawn at a level. */
    private String drawObjectives(int level) throws Exception {
        Method method = program.method("static Objective newObjective(int)", Object.class, "newObjective", int.class);
        Method problemNumber = null;
        Set<Object> numbers = new TreeSet<>();
        long deadline = System.nanoTime() + MAX_DRAWING_NANOS;
        for (int draws = 0; draws < DRAWS || numbers.size() < 20 && System.nanoTime() < deadline; draws++) {
            Object objective = DriverReflection.call(method, program.receiverFor(method), level);
            problemNumber = problemNumber != null ? problemNumber : getter(objective, "getProblemNumber");
            numbers.add(DriverReflection.call(problemNumber, objective));
        }
        return join(numbers);
    }

    private String rule(String name, String[] fields) throws Exception {
        Method method = program.method("boolean " + name + "(String)", boolean.class, name, String.class);
        boolean needsBoard = !fields[0].equals("on-board");
        Object game = needsBoard ? gameInProgress(method, fields) : newGame(method, fields);
        return String.valueOf(DriverReflection.call(method, game, fields[3]));
    }

    /** Calls a method that takes the Location of the question's last field. */
    private Object atLocation(String returnedName, Class<?> returned, String name, String[] fields) throws Exception {
        Method method = program.method(returnedName + " " + name + "(Location)", returned, name, Object.class);
        Object location = DriverReflection
                .constructor("Location(int, int)", method.getParameterTypes()[0], int.class, int.class)
                .newInstance(fields[3].charAt(0) - '0', fields[3].charAt(1) - '0');
        return DriverReflection.call(method, gameInProgress(method, fields), location);
    }

    /** Returns a game with the question's objective to call a method on, or null if the method is static. */
    private Object newGame(Method method, String[] fields) throws Exception {
        if (fields[0].equals("on-board") && Modifier.isStatic(method.getModifiers())) {
            return null;
        }
        Class<?> objectiveClass = program.classNamed("Objective");
        if (objectiveClass == null) {
            throw Driver.Report.fault("The program needs the class Objective.");
        }
        Object objective = DriverReflection
                .constructor("Objective(String, String, int)", objectiveClass, String.class, String.class, int.class)
                .newInstance(fields[1], fields[2], 1);
        return DriverReflection.constructor("Dinosaurs(Objective)", program.ownerOf(method), objectiveClass)
                .newInstance(objective);
    }

    /** Returns a new game with the question's tiles on its board. */
    private Object gameInProgress(Method method, String[] fields) throws Exception {
        Object game = newGame(method, fields);
        program.method("void initializeBoardState(String)", void.class, "initializeBoardState", String.class)
                .invoke(game, fields[2]);
        return game;
    }

    private static Method getter(Object owner, String name) throws Driver.Report {
        String[] classNames = {owner.getClass().getName()};
        return new DriverReflection(classNames).method("int " + name + "()", int.class, name);
    }

    private static String nameOf(Object constant) {
        return constant instanceof Enum ? ((Enum<?>) constant).name() : constant.toString();
    }

    private static String join(Object items) {
        List<String> texts = new ArrayList<>();
        for (Object item : (Iterable<?>) items) {
            texts.add(String.valueOf(item));
        }
        return String.join(" ", texts);
    }
}
