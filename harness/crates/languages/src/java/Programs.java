package judge.driver;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Runs a stdio program on many inputs in one JVM. docs/architecture.md describes the protocol. */
public final class Programs {
    private static final int MOST_OUTPUT = 1 << 20;
    private static final long SLICE_NANOS = 100_000_000;

    /** Names that show a way of printing which passes this worker by. */
    private static final Set<String> BYPASSES = Set.of("addShutdownHook", "java/io/FileDescriptor", "/dev/stdout");

    /** Buffered as `System.out` is. Its size differs between JDKs, and so does what an exit loses. */
    private static final class Buffer extends BufferedOutputStream {
        Buffer(OutputStream sink) {
            super(sink);
        }

        boolean isEmpty() {
            return count == 0;
        }
    }

    private static ByteArrayOutputStream output;
    private static Buffer buffer;
    private static boolean isBypassed;
    /** Set once the program has ended: its output in hexadecimal, or `null` if only a real run can tell. */
    private static volatile String result;

    private Programs() {}

    /** Stands in for `System.exit`. */
    public static void exit(int status) {
        end(status % 256 == 0);
        throw new Error("exit");
    }

    private static synchronized void end(boolean hasSucceeded) {
        if (result == null) {
            StringBuilder text = new StringBuilder("\"");
            for (byte each : output.toByteArray()) {
                text.append(Character.forDigit(each >> 4 & 15, 16)).append(Character.forDigit(each & 15, 16));
            }
            boolean isKnown = hasSucceeded && buffer.isEmpty() && !isBypassed;
            result = isKnown && output.size() <= MOST_OUTPUT ? text.append('"').toString() : "null";
        }
    }

    /** Points a class's references to `System.exit` at this class, as section 4.4 of the JVM's specification lays them out. */
    private static byte[] withOwnExit(byte[] file) {
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int count = bytes.getChar(8);
        int[] starts = new int[count];
        List<Integer> methods = new ArrayList<>();
        int end = 10;
        for (int index = 1; index < count; index++) {
            int tag = file[starts[index] = end];
            if (tag == 10) {
                methods.add(end);
            } else if (tag == 1) {
                isBypassed |= BYPASSES.contains(new String(file, end + 3, bytes.getChar(end + 1), StandardCharsets.UTF_8));
            }
            end += Loader.constantLength(bytes, end);
            index += tag == 5 || tag == 6 ? 1 : 0;
        }
        for (int method : methods) {
            StringBuilder name = new StringBuilder();
            for (int part : new int[] {method + 1, method + 3}) {
                int text = starts[bytes.getChar(starts[bytes.getChar(part)] + 1)];
                name.append(new String(file, text + 3, bytes.getChar(text + 1), StandardCharsets.UTF_8)).append('.');
            }
            if (name.toString().equals("java/lang/System.exit.")) {
                bytes.putChar(method + 1, (char) (count + 1));
            }
        }
        byte[] own = "judge/driver/Programs".getBytes(StandardCharsets.UTF_8);
        ByteBuffer longer = ByteBuffer.allocate(file.length + own.length + 6).put(file, 0, end);
        longer.put((byte) 1).putChar((char) own.length).put(own).put((byte) 7).putChar((char) count);
        return longer.put(file, end, file.length - end).putChar(8, (char) (count + 2)).array();
    }

    private static String run(String mainClass, String hex) throws InterruptedException {
        byte[] input = new byte[hex.length() / 2];
        for (int index = 0; index < input.length; index++) {
            input[index] = (byte) Integer.parseInt(hex, 2 * index, 2 * index + 2, 16);
        }
        output = new ByteArrayOutputStream();
        result = null;
        System.setIn(new ByteArrayInputStream(input));
        buffer = new Buffer(output);
        System.setOut(new PrintStream(buffer, true, StandardCharsets.UTF_8));
        try {
            Method main = Class.forName(mainClass, true, Loader.forSearch()).getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (Throwable error) {
            end(false);
        }
        for (Thread[] threads = new Thread[2]; Thread.enumerate(threads) > 1; ) {
            Thread other = threads[threads[0] == Thread.currentThread() ? 1 : 0];
            if (other.isDaemon()) {
                // The JVM would not wait for it.
                end(false);
            }
            other.join();
        }
        end(true);
        return result;
    }

    public static void main(String[] words) throws IOException, InterruptedException {
        Loader.read(new File(words[0]), "", Programs::withOwnExit);
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> end(false));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        try (BufferedReader requests = new BufferedReader(
                        new InputStreamReader(new FileInputStream("/dev/fd/3"), StandardCharsets.UTF_8));
                OutputStream replies = new FileOutputStream("/dev/fd/4")) {
            replies.write("ready\n".getBytes(StandardCharsets.UTF_8));
            for (String request; (request = requests.readLine()) != null; ) {
                long end = System.nanoTime() + SLICE_NANOS;
                String[] parts = request.split("\"");
                for (int index = 1; index < parts.length && (index == 1 || System.nanoTime() < end); index += 2) {
                    String printed = run(words[1], parts[index]);
                    replies.write((Trace.take() + "= 0 0 " + printed + "\n").getBytes(StandardCharsets.UTF_8));
                }
                replies.write("+ 0\n. 0\n".getBytes(StandardCharsets.UTF_8));
            }
        }
    }
}
