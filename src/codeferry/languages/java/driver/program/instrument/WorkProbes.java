package codeferry.driver.instrument;

import static jdk.internal.org.objectweb.asm.Opcodes.*;

import codeferry.driver.probes.Work;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import jdk.internal.org.objectweb.asm.tree.AbstractInsnNode;
import jdk.internal.org.objectweb.asm.tree.InsnList;
import jdk.internal.org.objectweb.asm.tree.IntInsnNode;
import jdk.internal.org.objectweb.asm.tree.JumpInsnNode;
import jdk.internal.org.objectweb.asm.tree.LabelNode;
import jdk.internal.org.objectweb.asm.tree.MethodInsnNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;
import jdk.internal.org.objectweb.asm.tree.MultiANewArrayInsnNode;
import jdk.internal.org.objectweb.asm.tree.VarInsnNode;

/** Counts calls, turns of loops and allocations as work. */
final class WorkProbes {
    /** Library members whose last argument is the size of what they make. */
    private static final Pattern TAKES_SIZE = Pattern.compile(String.join("|",
            "java/util/(\\w*(List|Map|Set|Deque|Queue)|Vector|Hashtable)\\.<init>\\(I\\)V",
            "java/lang/StringBu\\w+\\.(<init>|setLength|ensureCapacity)\\(I\\)V",
            "java/lang/String\\.repeat.*",
            "java/util/Arrays\\.copyOf(Range)?\\(.*I\\).*",
            "java/math/Big\\w+\\.(pow|shiftLeft|setScale)\\(I\\).*"));

    private WorkProbes() {}

    static void add(MethodNode method) {
        Set<LabelNode> passed = new HashSet<>();
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (node instanceof LabelNode label) {
                passed.add(label);
            } else if (node instanceof JumpInsnNode jump && passed.contains(jump.label)) {
                method.instructions.insertBefore(node, tick());
            } else if (node instanceof MultiANewArrayInsnNode array) {
                method.instructions.insertBefore(node, dimensions(array.dims, method));
            } else if (node.getOpcode() == NEWARRAY || node.getOpcode() == ANEWARRAY || takesSize(node)) {
                method.instructions.insertBefore(node, withTop("allocating", "(I)V"));
            } else if (appendsObject(node)) {
                method.instructions.insertBefore(node, withTop("appending", "(Ljava/lang/Object;)V"));
            }
        }
        method.instructions.insert(tick());
    }

    private static boolean takesSize(AbstractInsnNode node) {
        return node instanceof MethodInsnNode call && call.desc.contains("I)")
                && TAKES_SIZE.matcher(call.owner + "." + call.name + call.desc).matches();
    }

    private static boolean appendsObject(AbstractInsnNode node) {
        return node instanceof MethodInsnNode call && call.owner.equals("java/lang/StringBuilder")
                && call.name.equals("append") && call.desc.contains(";)");
    }

    private static AbstractInsnNode tick() {
        return Code.call(Work.class, "tick", "()V");
    }

    private static InsnList withTop(String probe, String descriptor) {
        return Code.of(Code.plain(DUP), Code.call(Work.class, probe, descriptor));
    }

    /** Passes the sizes on top of the stack as an array, by way of new local variables. */
    private static InsnList dimensions(int count, MethodNode method) {
        int first = method.maxLocals;
        method.maxLocals += count;
        var code = new InsnList();
        for (int level = count - 1; level >= 0; level--) {
            code.add(new VarInsnNode(ISTORE, first + level));
        }
        code.add(Code.of(Code.push(count), new IntInsnNode(NEWARRAY, T_INT)));
        for (int level = 0; level < count; level++) {
            code.add(Code.of(Code.plain(DUP), Code.push(level), new VarInsnNode(ILOAD, first + level)));
            code.add(Code.plain(IASTORE));
        }
        code.add(Code.call(Work.class, "allocating", "([I)V"));
        for (int level = 0; level < count; level++) {
            code.add(new VarInsnNode(ILOAD, first + level));
        }
        return code;
    }
}
