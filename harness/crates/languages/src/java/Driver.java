package judge.driver;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/**
 * The driver for Java solutions: a new class loader for each request, so that statics start fresh.
 * docs/architecture.md describes the protocol.
 */
public final class Driver {
    private static final int FRAMES_SHOWN = 20;

    /** The class, the changed parameter, and then each function. */
    private static List<String> entry;

    private final Class<?> owner;
    private final Executable[] functions;
    private Stopwatch stopwatch;

    private Driver(Defaults defaults, Loader loader) throws ReflectiveOperationException {
        defaults.restore(loader);
        owner = Class.forName(entry.get(0), true, loader);
        functions = new Executable[entry.size() - 2];
        for (int index = 0; index < functions.length; index++) {
            functions[index] = find(entry.get(index + 2));
            functions[index].setAccessible(true);
        }
    }

    private Executable find(String wanted) throws NoSuchMethodException {
        boolean constructs = wanted.startsWith("new(");
        for (Executable candidate : constructs ? owner.getDeclaredConstructors() : owner.getDeclaredMethods()) {
            StringJoiner description = new StringJoiner(",", (constructs ? "new" : candidate.getName()) + "(", ")");
            for (Class<?> parameter : candidate.getParameterTypes()) {
                description.add(wanted.contains("?") ? "?" : parameter.getSimpleName());
            }
            if (description.toString().equals(wanted) && !candidate.isSynthetic()) {
                return candidate;
            }
        }
        throw new NoSuchMethodException(wanted);
    }

    private static Object[] arguments(Executable function, Reader reader) throws ReflectiveOperationException {
        Type[] types = function.getGenericParameterTypes();
        Object[] values = new Object[types.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = reader.read(types[index]);
        }
        reader.more();
        return values;
    }

    /** Calls a constructor or a method, on a new object if it needs one and has none. */
    private Object timed(Executable function, Object target, Object[] arguments) throws ReflectiveOperationException {
        stopwatch.start();
        Object value;
        if (function instanceof Method) {
            boolean needsObject = target == null && !Modifier.isStatic(function.getModifiers());
            value = ((Method) function).invoke(needsObject ? Reader.instantiate(owner) : target, arguments);
        } else {
            value = ((Constructor<?>) function).newInstance(arguments);
        }
        stopwatch.stop();
        return value;
    }

    private void runCase(Reader reader, Writer writer, boolean wantsArgument) throws ReflectiveOperationException {
        reader.open();
        if (functions[0] instanceof Method) {
            Object[] arguments = arguments(functions[0], reader);
            Object value = timed(functions[0], null, arguments);
            Object changed = arguments.length == 0 ? null : arguments[Integer.parseInt(entry.get(1))];
            boolean isVoid = ((Method) functions[0]).getReturnType() == void.class;
            writer.write(isVoid ? changed : wantsArgument ? new Object[] {value, changed} : value, 0);
            return;
        }
        Object target = null;
        writer.put("[");
        while (reader.more()) {
            reader.open();
            int index = (int) reader.integer();
            Object value = timed(functions[index], target, arguments(functions[index], reader));
            target = index == 0 ? value : target;
            writer.write(index == 0 ? null : value, 0);
        }
        writer.end();
    }

    private StringBuilder answer(String request) throws ReflectiveOperationException {
        StringBuilder reply = new StringBuilder();
        Reader reader = new Reader(request, 1);
        for (reader.open(); reader.more(); ) {
            stopwatch = new Stopwatch(request.charAt(0) != '2');
            Writer writer = new Writer(stopwatch);
            runCase(reader, writer, request.charAt(0) == '1');
            reply.append(Trace.take()).append("= ").append(stopwatch.cpu).append(' ').append(stopwatch.wall).append(' ');
            reply.append(writer.text).append('\n');
        }
        return reply;
    }

    private static void report(Throwable thrown, PrintStream log) {
        Throwable error = thrown;
        while (error.getCause() != null
                && (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        log.println("Exception in thread \"main\" " + error);
        StackTraceElement[] frames = error.getStackTrace();
        for (StackTraceElement frame : Arrays.copyOf(frames, Math.min(frames.length, FRAMES_SHOWN))) {
            if (frame.getClassName().contains(".reflect.") || frame.getClassName().startsWith("judge.driver")) {
                break;
            }
            log.println("\tat " + frame);
        }
    }

    public static void main(String[] words) throws IOException {
        File folder = new File(words[0]);
        entry = Files.readAllLines(new File(folder, "entry.txt").toPath());
        Loader.read(folder, "", null);
        boolean shared = System.getenv("JUDGE_SHARED_STATE") != null;
        // Closing System.out must not close the log for later cases.
        OutputStream logFile = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)) {
            @Override
            public void close() throws IOException {
                flush();
            }
        };
        PrintStream log = new PrintStream(logFile, true, StandardCharsets.UTF_8);
        Defaults defaults = new Defaults(logFile);
        Driver driver = null;
        Stopwatch.cpuTime();
        int ownThreads = Stopwatch.THREADS.getThreadCount();
        try (BufferedReader requests = new BufferedReader(
                        new InputStreamReader(new FileInputStream("/dev/fd/3"), StandardCharsets.UTF_8));
                OutputStream replies = new FileOutputStream("/dev/fd/4")) {
            replies.write("ready\n".getBytes(StandardCharsets.UTF_8));
            for (String request; (request = requests.readLine()) != null; ) {
                String reply;
                long started = Stopwatch.THREADS.getTotalStartedThreadCount();
                boolean hadThreads = Stopwatch.THREADS.getThreadCount() > ownThreads;
                try {
                    long setup = -Stopwatch.cpuTime();
                    if (driver == null || !shared) {
                        driver = null;
                        driver = new Driver(defaults, request.charAt(0) == '2' ? Loader.forSearch() : new Loader());
                    }
                    setup += Stopwatch.cpuTime();
                    reply = driver.answer(request).append("+ ").append(setup).append("\n. 0\n").toString();
                } catch (Writer.Unwritable error) {
                    reply = "! " + error.getMessage() + "\n. 0\n";
                } catch (Throwable error) {
                    driver = shared ? driver : null;
                    report(error, log);
                    reply = ". 256\n";
                }
                log.flush();
                Thread.interrupted();
                hadThreads |= Stopwatch.THREADS.getTotalStartedThreadCount() > started;
                boolean spoiled = !shared && Stopwatch.THREADS.getThreadCount() > ownThreads;
                String notes = (hadThreads ? "threads\n" : "") + (spoiled ? "retire\n" : "");
                replies.write(notes.concat(reply).getBytes(StandardCharsets.UTF_8));
            }
        }
    }
}
