package codeferry.driver.instrument;

import static jdk.internal.org.objectweb.asm.Opcodes.*;

import codeferry.driver.probes.Arithmetic;
import java.util.Set;
import jdk.internal.org.objectweb.asm.tree.AbstractInsnNode;
import jdk.internal.org.objectweb.asm.tree.IincInsnNode;
import jdk.internal.org.objectweb.asm.tree.MethodInsnNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;
import jdk.internal.org.objectweb.asm.tree.VarInsnNode;

/** Sends all integer arithmetic that can wrap through `Arithmetic`. */
final class OverflowProbes {
    private static final Set<String> WRAPPING_MATH = Set.of("abs(I)I", "abs(J)J", "round(D)J");

    private OverflowProbes() {}

    static void add(MethodNode method) {
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (node instanceof IincInsnNode increment) {
                method.instructions.insertBefore(node, Code.of(
                        new VarInsnNode(ILOAD, increment.var), Code.push(increment.incr),
                        checked("add", "(II)I"), Code.plain(POP)));
            } else {
                AbstractInsnNode standIn = node instanceof MethodInsnNode call ? standIn(call)
                        : standIn(node.getOpcode());
                if (standIn != null) {
                    method.instructions.set(node, standIn);
                }
            }
        }
    }

    private static AbstractInsnNode standIn(MethodInsnNode call) {
        if (call.owner.equals("java/lang/Math") && WRAPPING_MATH.contains(call.name + call.desc)) {
            return checked(call.name, call.desc);
        }
        boolean sums = call.name.equals("sum") && (call.desc.equals("(II)I") || call.desc.equals("(JJ)J"));
        return sums && call.owner.startsWith("java/lang/") ? checked("add", call.desc) : null;
    }

    private static AbstractInsnNode standIn(int opcode) {
        return switch (opcode) {
            case IADD -> checked("add", "(II)I");
            case ISUB -> checked("subtract", "(II)I");
            case IMUL -> checked("multiply", "(II)I");
            case IDIV -> checked("divide", "(II)I");
            case INEG -> checked("negate", "(I)I");
            case ISHL -> checked("shiftLeft", "(II)I");
            case ISHR -> checked("shiftRight", "(II)I");
            case IUSHR -> checked("shiftRightUnsigned", "(II)I");
            case LADD -> checked("add", "(JJ)J");
            case LSUB -> checked("subtract", "(JJ)J");
            case LMUL -> checked("multiply", "(JJ)J");
            case LDIV -> checked("divide", "(JJ)J");
            case LNEG -> checked("negate", "(J)J");
            case LSHL -> checked("shiftLeft", "(JI)J");
            case LSHR -> checked("shiftRight", "(JI)J");
            case LUSHR -> checked("shiftRightUnsigned", "(JI)J");
            case I2B -> checked("toByte", "(I)B");
            case I2S -> checked("toShort", "(I)S");
            case I2C -> checked("toChar", "(I)C");
            case L2I -> checked("toInt", "(J)I");
            case F2I -> checked("toInt", "(F)I");
            case D2I -> checked("toInt", "(D)I");
            case F2L -> checked("toLong", "(F)J");
            case D2L -> checked("toLong", "(D)J");
            default -> null;
        };
    }

    private static AbstractInsnNode checked(String name, String descriptor) {
        return Code.call(Arithmetic.class, name, descriptor);
    }
}
