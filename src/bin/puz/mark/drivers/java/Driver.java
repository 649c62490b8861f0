import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;

/**
 * Connects the questions of `puz mark` to a student's methods. It needs Java 8 or later.
 *
 * <p>It reads one question a line, with tabs between the fields, and prints one line for each. Its
 * arguments are the names of the student's classes, in which it finds the methods by reflection.
 *
 * <p>To change it, save it as Driver.java, edit it, and mark with `--with Driver.java`. The usual reason
 * is a Card that it cannot construct: see DriverForAccordion.card.
 */
final class Driver {
    private Driver() {}

    /** An outcome that is reported in a sentence, in place of an answer. */
    static final class Report extends Exception {
        private static final long serialVersionUID = 1;

        private Report(String line) {
            super(line);
        }

        /** Returns a report that the student's program does not do what the assignment asks. */
        static Report fault(String sentence) {
            return new Report("fault: " + sentence);
        }

        /** Returns a report that the program may be right, but that this driver cannot call it. */
        static Report cannotMark(String reason) {
            return new Report("cannot mark: " + reason);
        }
    }

    public static void main(String[] classNames) throws IOException {
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream answers = new PrintStream(System.out, true, "UTF-8");
        // The student's own printing and reading stay out of the questions and answers.
        System.setOut(System.err);
        System.setIn(new ByteArrayInputStream(new byte[0]));

        DriverReflection program = new DriverReflection(classNames);
        for (String line = questions.readLine(); line != null; line = questions.readLine()) {
            answers.println(answer(program, line.split("\t", -1)).replace('\n', ' ').replace('\r', ' '));
        }
    }

    /** Returns the answer to a question, or "!" and the reason why there is none. */
    private static String answer(DriverReflection program, String[] fields) {
        try {
            switch (fields[0]) {
                case "moves":
                    return DriverForAccordion.moves(program, fields[1].split(" "));
                case "play":
                    return DriverForAccordion.play(program, fields[1].split(" "), fields[2]);
                default:
                    return DriverForDinosaurs.answer(program, fields);
            }
        } catch (Report report) {
            return "!" + report.getMessage();
        } catch (Throwable thrown) {
            return "!" + describe(thrown);
        }
    }

    /** Describes an exception, with the line of the student's own code that was running. */
    static String describe(Throwable thrown) {
        Throwable cause = thrown;
        while (cause.getCause() != null
                && (cause instanceof InvocationTargetException || cause instanceof ExceptionInInitializerError)) {
            cause = cause.getCause();
        }
        for (StackTraceElement frame : cause.getStackTrace()) {
            String name = frame.getClassName();
            boolean isLibrary = name.startsWith("java.") || name.startsWith("jdk.") || name.startsWith("sun.");
            if (!isLibrary && !name.startsWith(Driver.class.getName())) {
                return cause + ", at " + frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return cause.toString();
    }
}
