import java.io.PrintStream;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs the JUnit 5 classes that its arguments name, and prints "passed COUNT" or "failed WHY". */
final class JUnit5Runner {
    private JUnit5Runner() {}

    public static void main(String[] classNames) throws ClassNotFoundException {
        PrintStream verdict = System.out;
        System.setOut(System.err);

        // Without the engine no test would be found, so a class path that lacks it should fail here.
        Class.forName("org.junit.jupiter.engine.JupiterTestEngine");
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        for (String name : classNames) {
            request.selectors(DiscoverySelectors.selectClass(name));
        }

        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create().execute(request.build(), listener);
        TestExecutionSummary summary = listener.getSummary();
        if (summary.getFailures().isEmpty()) {
            verdict.println("passed " + summary.getTestsSucceededCount());
        } else {
            TestExecutionSummary.Failure first = summary.getFailures().get(0);
            String name = first.getTestIdentifier().getDisplayName();
            verdict.println(("failed " + name + ": " + first.getException()).replace('\n', ' '));
        }
        verdict.flush();
    }
}
