package codeferry.driver.instrument;

import java.util.HashSet;
import java.util.Set;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.tree.AbstractInsnNode;
import jdk.internal.org.objectweb.asm.tree.FieldInsnNode;
import jdk.internal.org.objectweb.asm.tree.JumpInsnNode;
import jdk.internal.org.objectweb.asm.tree.LabelNode;
import jdk.internal.org.objectweb.asm.tree.MethodInsnNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;
import jdk.internal.org.objectweb.asm.tree.TypeInsnNode;

/** Recognises the branches that javac adds, which the source does not have and no input can choose. */
final class CompilerMade {
    private static final Set<String> NO_CASE_MATCHED =
            Set.of("java/lang/IncompatibleClassChangeError", "java/lang/MatchException");

    private CompilerMade() {}

    static Set<AbstractInsnNode> branches(MethodNode method) {
        var made = new HashSet<AbstractInsnNode>();
        boolean hasResources = false;
        for (AbstractInsnNode node : method.instructions) {
            hasResources |= Code.calls(node, "addSuppressed");
        }
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof JumpInsnNode jump) {
                if (guardsAssertion(jump)) {
                    addUpTo(jump.label, jump, made);
                } else if (hasResources && guardsClose(jump)
                        || Code.calls(Code.previous(jump), "desiredAssertionStatus")) {
                    made.add(jump);
                }
            } else if (Cases.isSwitch(node) && hashesText(node)) {
                addUpTo(Cases.of(node).otherwise(), node, made);
            }
        }
        return made;
    }

    /** The default that javac gives to a switch that has a case for everything. */
    static boolean isUnreachableDefault(LabelNode target) {
        return Code.next(target) instanceof TypeInsnNode made && NO_CASE_MATCHED.contains(made.desc);
    }

    /** An assertion is not meant to fail, so none of its branches count. */
    private static boolean guardsAssertion(JumpInsnNode jump) {
        return Code.previous(jump) instanceof FieldInsnNode flag
                && flag.getOpcode() == Opcodes.GETSTATIC && flag.name.equals("$assertionsDisabled");
    }

    private static boolean guardsClose(JumpInsnNode jump) {
        return jump.getOpcode() == Opcodes.IFNULL && Code.calls(Code.next(Code.next(jump)), "close");
    }

    /** A switch on text first turns it into a case number, which starts as -1, through its hash. */
    private static boolean hashesText(AbstractInsnNode choice) {
        if (!(Code.previous(choice) instanceof MethodInsnNode call && call.name.equals("hashCode"))) {
            return false;
        }
        AbstractInsnNode store = Code.previous(Code.previous(call));
        return call.owner.equals("java/lang/String") && store != null && store.getOpcode() == Opcodes.ISTORE
                && Code.previous(store).getOpcode() == Opcodes.ICONST_M1;
    }

    private static void addUpTo(LabelNode end, AbstractInsnNode first, Set<AbstractInsnNode> made) {
        made.add(first);
        // A jump backwards, as from an assertion at the end of a loop, ends at the failure that it guards.
        for (var node = first; node != null && node != end
                && node.getOpcode() != Opcodes.ATHROW; node = node.getNext()) {
            made.add(node);
        }
    }
}
