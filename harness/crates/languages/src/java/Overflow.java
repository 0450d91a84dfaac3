package judge.driver;

import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The checked build: rewrites a class so that its arithmetic goes through `Math.addExact` and its kin, which throw on an
 * overflow. Chapters 4 and 6 of the JVM's specification give the layout.
 */
public final class Overflow {
    static final boolean IS_CHECKED = Boolean.getBoolean("judge.checked");

    /** iadd, ladd, isub, lsub, imul, lmul and l2i, and the method that stands in for each. */
    private static final String OPCODES = "\140\141\144\145\150\151\210";
    private static final String[] NAMES = {
        "addExact", "addExact", "subtractExact", "subtractExact", "multiplyExact", "multiplyExact", "toIntExact"
    };
    private static final String[] TYPES = {"(II)I", "(JJ)J", "(II)I", "(JJ)J", "(II)I", "(JJ)J", "(J)I"};
    /** A call and two `nop`s are this much longer than what they replace, which leaves a switch's padding as it is. */
    private static final int GROWTH = 4;
    private static final int TABLE_SWITCH = 170;
    private static final int LOOKUP_SWITCH = 171;

    private final ByteBuffer in;
    private final ByteBuffer out;
    private String[] texts;
    private int firstMethod;
    /** For each offset in the method's old code, the new one. */
    private int[] moved;

    private Overflow(byte[] file) {
        in = ByteBuffer.wrap(file);
        out = ByteBuffer.allocate(5 * file.length + 1000);
    }

    static byte[] check(byte[] file) {
        Overflow rewriter = new Overflow(file);
        rewriter.constants();
        rewriter.copy(6);
        rewriter.copy(2 * rewriter.copyShort());
        rewriter.members();
        rewriter.members();
        rewriter.copy(rewriter.in.remaining());
        return Arrays.copyOf(rewriter.out.array(), rewriter.out.position());
    }

    private void copy(int length) {
        out.put(in.array(), in.position(), length);
        in.position(in.position() + length);
    }

    private int copyShort() {
        char value = in.getChar();
        out.putChar(value);
        return value;
    }

    private void putText(String text) {
        out.put((byte) 1).putChar((char) text.length()).put(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Copies the constant pool, and adds the class Math and four entries for each of its methods. */
    private void constants() {
        copy(8);
        int count = in.getChar();
        out.putChar((char) (count + 2 + 4 * NAMES.length));
        texts = new String[count];
        for (int index = 1; index < count; index++) {
            int tag = in.get(in.position());
            if (tag == 1) {
                texts[index] = new String(in.array(), in.position() + 3, in.getChar(in.position() + 1), StandardCharsets.UTF_8);
            }
            copy(Loader.constantLength(in, in.position()));
            index += tag == 5 || tag == 6 ? 1 : 0;
        }
        putText("java/lang/Math");
        out.put((byte) 7).putChar((char) count);
        for (int place = 0; place < NAMES.length; place++) {
            int name = count + 2 + 4 * place;
            putText(NAMES[place]);
            putText(TYPES[place]);
            out.put((byte) 12).putChar((char) name).putChar((char) (name + 1));
            out.put((byte) 10).putChar((char) (count + 1)).putChar((char) (name + 2));
        }
        firstMethod = count + 5;
    }

    /** The fields, or the methods. A hash code is meant to wrap round. */
    private void members() {
        for (int members = copyShort(); members > 0; members--) {
            copy(2);
            boolean isHash = texts[copyShort()].equals("hashCode");
            copy(2);
            for (int attributes = copyShort(); attributes > 0; attributes--) {
                if (texts[copyShort()].equals("Code") && !isHash && planMoves(in.position() + 12)) {
                    withLength(this::code);
                } else {
                    copy(4 + in.getInt(in.position()));
                }
            }
        }
    }

    private void withLength(Runnable body) {
        int start = out.position();
        copy(4);
        body.run();
        out.putInt(start, out.position() - start - 4);
    }

    /** False where the code would grow too long for its jumps. */
    private boolean planMoves(int start) {
        int length = in.getInt(start - 4);
        moved = new int[length + 1];
        int growth = 0;
        for (int at = 0; at < length; at += instructionLength(start, at)) {
            moved[at] = at + growth;
            growth += OPCODES.indexOf(in.get(start + at) & 255) < 0 ? 0 : GROWTH;
        }
        moved[length] = length + growth;
        return moved[length] <= Short.MAX_VALUE;
    }

    private int instructionLength(int start, int at) {
        int opcode = in.get(start + at) & 255;
        int table = (at + 4) / 4 * 4;
        if (opcode == TABLE_SWITCH) {
            return table - at + 16 + 4 * (in.getInt(start + table + 8) - in.getInt(start + table + 4));
        } else if (opcode == LOOKUP_SWITCH) {
            return table - at + 8 + 8 * in.getInt(start + table + 4);
        } else if (opcode == 196) {
            return (in.get(start + at + 1) & 255) == 132 ? 6 : 4;
        } else if (isAny(opcode, 185, 186, 200, 201)) {
            return 5;
        } else if (opcode == 197) {
            return 4;
        } else if (isJump(opcode) || isAny(opcode, 17, 17, 19, 20, 132, 132, 178, 184, 187, 187, 189, 189, 192, 193)) {
            return 3;
        }
        return isAny(opcode, 16, 16, 18, 18, 21, 25, 54, 58, 169, 169, 188, 188) ? 2 : 1;
    }

    private static boolean isJump(int opcode) {
        return isAny(opcode, 153, 168, 198, 199);
    }

    /** The ranges are pairs of a first and a last opcode. */
    private static boolean isAny(int opcode, int... ranges) {
        for (int index = 0; index < ranges.length; index += 2) {
            if (ranges[index] <= opcode && opcode <= ranges[index + 1]) {
                return true;
            }
        }
        return false;
    }

    private void code() {
        copy(4);
        int length = in.getInt();
        out.putInt(moved[length]);
        for (int start = in.position(); in.position() < start + length; ) {
            instruction(start, in.position() - start);
        }
        for (int handlers = copyShort(); handlers > 0; handlers--) {
            moveOffset();
            moveOffset();
            moveOffset();
            copy(2);
        }
        int countAt = out.position();
        int kept = 0;
        for (int attributes = copyShort(); attributes > 0; attributes--) {
            String name = texts[in.getChar(in.position())];
            if (name.equals("LineNumberTable") || name.equals("StackMapTable")) {
                copy(2);
                withLength(name.equals("LineNumberTable") ? this::lines : this::frames);
                kept++;
            } else {
                in.position(in.position() + 6 + in.getInt(in.position() + 2));
            }
        }
        out.putChar(countAt, (char) kept);
    }

    private void instruction(int start, int at) {
        int opcode = in.get(start + at) & 255;
        int end = start + at + instructionLength(start, at);
        if (OPCODES.indexOf(opcode) >= 0) {
            in.get();
            out.put((byte) 184).putChar((char) (firstMethod + 4 * OPCODES.indexOf(opcode))).putChar((char) 0);
        } else if (isJump(opcode)) {
            copy(1);
            out.putShort((short) (moved[at + in.getShort()] - moved[at]));
        } else if (opcode == TABLE_SWITCH || opcode == LOOKUP_SWITCH) {
            copy(4 - at % 4);
            out.putInt(moved[at + in.getInt()] - moved[at]);
            copy(opcode == TABLE_SWITCH ? 8 : 4);
            while (in.position() < end) {
                copy(opcode == TABLE_SWITCH ? 0 : 4);
                out.putInt(moved[at + in.getInt()] - moved[at]);
            }
        } else {
            copy(end - in.position());
        }
    }

    private void moveOffset() {
        out.putChar((char) moved[in.getChar()]);
    }

    private void lines() {
        for (int lines = copyShort(); lines > 0; lines--) {
            moveOffset();
            copy(2);
        }
    }

    /** A frame's distance from the one before may grow, so each is written in a form that has room for it. */
    private void frames() {
        int before = -1;
        for (int frames = copyShort(); frames > 0; frames--) {
            int type = in.get() & 255;
            int at = before + 1 + (type < 128 ? type % 64 : in.getChar());
            int form = type < 64 ? 251 : type < 128 ? 247 : type;
            out.put((byte) form).putChar((char) (moved[at] - (before < 0 ? 0 : moved[before] + 1)));
            if (form == 255) {
                types(copyShort());
                types(copyShort());
            } else {
                types(form == 247 ? 1 : form - 251);
            }
            before = at;
        }
    }

    private void types(int count) {
        for (int index = 0; index < count; index++) {
            byte tag = in.get();
            out.put(tag);
            if (tag == 7) {
                copy(2);
            } else if (tag == 8) {
                moveOffset();
            }
        }
    }

    /** Starts a stdio program, given its folder and its class. */
    public static void main(String[] words) throws Throwable {
        Loader.read(new File(words[0]), "", null);
        Method main = Class.forName(words[1], true, new Loader()).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
