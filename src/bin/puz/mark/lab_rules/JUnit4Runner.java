import java.io.PrintStream;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;
import org.junit.runner.notification.Failure;

/** Runs the JUnit 4 classes that its arguments name, and prints "passed COUNT" or "failed WHY". */
final class JUnit4Runner {
    private JUnit4Runner() {}

    public static void main(String[] classNames) throws ClassNotFoundException {
        PrintStream verdict = System.out;
        System.setOut(System.err);

        // JUnit 4 cannot run without Hamcrest, so a class path that lacks it should fail here.
        Class.forName("org.hamcrest.SelfDescribing");
        List<Class<?>> classes = new ArrayList<>();
        for (String name : classNames) {
            Class<?> type = Class.forName(name, false, JUnit4Runner.class.getClassLoader());
            if (!Modifier.isAbstract(type.getModifiers())) {
                classes.add(type);
            }
        }

        Result result = new JUnitCore().run(classes.toArray(new Class<?>[0]));
        if (result.wasSuccessful()) {
            verdict.println("passed " + result.getRunCount());
        } else {
            Failure first = result.getFailures().get(0);
            verdict.println(("failed " + first.getTestHeader() + ": " + first.getException()).replace('\n', ' '));
        }
        verdict.flush();
    }
}
