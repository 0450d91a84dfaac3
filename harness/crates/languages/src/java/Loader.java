package judge.driver;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** Loads the solution's classes anew, so that their statics start fresh. */
final class Loader extends ClassLoader {
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();
    private static final Map<String, byte[]> FROM_LIBRARY = new ConcurrentHashMap<>();
    private static Loader kept;
    private static boolean isProbed;

    Loader() {
        super(ClassLoader.getPlatformClassLoader());
    }

    /**
     * For a search. Classes with no static state start fresh as they are, and keeping them keeps their
     * compiled code. A verdict's time must include compiling it, so that takes a new loader.
     */
    static Loader forSearch() {
        if (kept == null || !FROM_LIBRARY.isEmpty()) {
            Loader loader = new Loader();
            if (!isProbed && loader.isStateless()) {
                kept = loader;
            }
            isProbed = true;
            return loader;
        }
        return kept;
    }

    private boolean isStateless() {
        try {
            for (Map.Entry<String, byte[]> file : CLASS_FILES.entrySet()) {
                if (new String(file.getValue(), StandardCharsets.ISO_8859_1).contains("<clinit>")) {
                    return false;
                }
                for (Field field : loadClass(file.getKey()).getDeclaredFields()) {
                    if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
                        return false;
                    }
                }
            }
            return true;
        } catch (ClassNotFoundException | LinkageError error) {
            return false;
        }
    }

    static void read(File directory, String prefix, UnaryOperator<byte[]> change) throws IOException {
        for (File file : directory.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory()) {
                read(file, name + ".", change);
            } else if (name.endsWith(".class")) {
                byte[] plain = Files.readAllBytes(file.toPath());
                byte[] bytes = Overflow.IS_CHECKED ? Overflow.check(plain) : plain;
                CLASS_FILES.put(name.substring(0, name.length() - ".class".length()), change == null ? bytes : change.apply(bytes));
            }
        }
    }

    /** Of the entry of a class's constant pool that starts here, as section 4.4 of the JVM's specification gives it. */
    static int constantLength(ByteBuffer file, int start) {
        int tag = file.get(start);
        boolean isShort = tag == 7 || tag == 8 || tag == 16 || tag == 19 || tag == 20;
        return tag == 1 ? 3 + file.getChar(start + 1) : tag == 5 || tag == 6 ? 9 : isShort ? 3 : tag == 15 ? 4 : 5;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = CLASS_FILES.get(name);
        if (bytes == null) {
            // Kotlin's readers of standard input keep a buffer, so they start fresh too.
            if (name.startsWith("kotlin.io.")) {
                return define(name, FROM_LIBRARY.computeIfAbsent(name, Loader::libraryClass));
            }
            return name.startsWith("judge.driver.") || name.startsWith("kotlin.") ? Class.forName(name) : super.loadClass(name, resolve);
        }
        return define(name, bytes);
    }

    private static byte[] libraryClass(String name) {
        try (InputStream file = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            return file.readAllBytes();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private synchronized Class<?> define(String name, byte[] bytes) {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
}
