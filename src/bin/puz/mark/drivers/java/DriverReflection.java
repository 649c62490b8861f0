import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds a student's classes, methods and constructors, whatever their package and visibility. */
final class DriverReflection {
    /** The student's classes, loaded without running their static initialisers. */
    private final List<Class<?>> classes = new ArrayList<>();
    /** The methods that have been found, by the signature that was asked for. */
    private final Map<String, Method> methods = new HashMap<>();

    /** Takes the qualified names of the student's classes, with the likeliest first. */
    DriverReflection(String[] classNames) {
        String[] usual = {"Accordion", "comp1110.ass1.Dinosaurs"};
        for (String name : classNames.length > 0 ? classNames : usual) {
            try {
                classes.add(Class.forName(name, false, Driver.class.getClassLoader()));
            } catch (ClassNotFoundException | LinkageError absent) {
                continue;
            }
        }
    }

    /**
     * Returns the first method that has a name and types, or reports that `signature` is missing. Among
     * the types, Object stands for any class of the student's, Object[] for an array of one, and void for any type.
     */
    Method method(String signature, Class<?> returned, String name, Class<?>... parameters) throws Driver.Report {
        if (methods.containsKey(signature)) {
            return methods.get(signature);
        }
        String found = "";
        for (Class<?> type : classes) {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.getName().equalsIgnoreCase(name)) {
                    continue;
                }
                if (method.getName().equals(name)
                        && fits(method.getReturnType(), returned) && allFit(method.getParameterTypes(), parameters)) {
                    method.setAccessible(true);
                    methods.put(signature, method);
                    return method;
                }
                found = " It has `" + signatureOf(method) + "`.";
            }
        }
        throw Driver.Report.fault("The program needs a method `" + signature + "`." + found);
    }

    /** Returns the student's class that has a simple name, or null. */
    Class<?> classNamed(String simpleName) {
        for (Class<?> type : classes) {
            if (type.getName().endsWith(simpleName) && type.getSimpleName().equals(simpleName)) {
                return type;
            }
        }
        return null;
    }

    /** Returns the class whose objects have a method: its own, or else one that extends it, if it is abstract. */
    Class<?> ownerOf(Method method) {
        Class<?> declarer = method.getDeclaringClass();
        if (Modifier.isAbstract(declarer.getModifiers())) {
            for (Class<?> type : classes) {
                if (declarer.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
                    return type;
                }
            }
        }
        return declarer;
    }

    /** Returns a new object to call a method on, or null if the method is static. */
    Object receiverFor(Method method) throws Exception {
        if (Modifier.isStatic(method.getModifiers())) {
            return null;
        }
        Class<?> owner = ownerOf(method);
        Constructor<?> simplest = null;
        for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
            if (simplest == null || constructor.getParameterCount() < simplest.getParameterCount()) {
                simplest = constructor;
            }
        }
        String reason = "puz cannot construct the class " + owner.getSimpleName();
        if (simplest == null || owner.isEnum() || Modifier.isAbstract(owner.getModifiers())) {
            throw Driver.Report.cannotMark(reason);
        }

        simplest.setAccessible(true);
        Class<?>[] types = simplest.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            arguments[index] = emptyValue(types[index]);
        }
        try {
            return simplest.newInstance(arguments);
        } catch (InvocationTargetException thrown) {
            if (types.length == 0) {
                throw thrown;
            }
            throw Driver.Report.cannotMark(reason + ", which has no constructor without parameters");
        }
    }

    /** Returns the constructor that has these types, or reports that `signature` is missing. */
    static Constructor<?> constructor(String signature, Class<?> type, Class<?>... parameters) throws Driver.Report {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (allFit(constructor.getParameterTypes(), parameters)) {
                constructor.setAccessible(true);
                return constructor;
            }
        }
        throw Driver.Report.fault("The program needs a constructor `" + signature + "`.");
    }

    /** Calls a method, and reports a result of null as the fault that it is. */
    static Object call(Method method, Object receiver, Object... arguments) throws Exception {
        Object result = method.invoke(receiver, arguments);
        if (result == null && method.getReturnType() != void.class) {
            throw Driver.Report.fault(method.getName() + " returned null.");
        }
        return result;
    }

    /** Returns zero, false, an empty array or null, as suits a type. */
    static Object emptyValue(Class<?> type) {
        if (type.isArray()) {
            return Array.newInstance(type.getComponentType(), 0);
        }
        return Array.get(Array.newInstance(type, 1), 0);
    }

    private static boolean allFit(Class<?>[] actual, Class<?>[] wanted) {
        boolean allFit = actual.length == wanted.length;
        for (int index = 0; allFit && index < actual.length; index++) {
            allFit = fits(actual[index], wanted[index]);
        }
        return allFit;
    }

    /** Returns whether a type is the wanted one, a subtype of it, or its boxed form. */
    private static boolean fits(Class<?> actual, Class<?> wanted) {
        if (wanted == Object[].class) {
            return actual.isArray() && fits(actual.getComponentType(), Object.class);
        } else if (wanted == Object.class) {
            return !actual.isArray() && actual.getClassLoader() != null;
        } else if (wanted == void.class) {
            return true;
        }
        return wanted.isAssignableFrom(actual) || wanted.isPrimitive() && emptyValue(wanted).getClass() == actual;
    }

    private static String signatureOf(Method method) {
        List<String> parameters = new ArrayList<>();
        for (Class<?> type : method.getParameterTypes()) {
            parameters.add(type.getSimpleName());
        }
        String returned = method.getReturnType().getSimpleName();
        return returned + " " + method.getName() + "(" + String.join(", ", parameters) + ")";
    }
}
