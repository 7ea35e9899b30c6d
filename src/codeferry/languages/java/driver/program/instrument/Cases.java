package codeferry.driver.instrument;

import java.util.List;
import java.util.stream.IntStream;
import jdk.internal.org.objectweb.asm.tree.AbstractInsnNode;
import jdk.internal.org.objectweb.asm.tree.LabelNode;
import jdk.internal.org.objectweb.asm.tree.LookupSwitchInsnNode;
import jdk.internal.org.objectweb.asm.tree.TableSwitchInsnNode;

/** Either of the two switch instructions. The keys are sorted. */
record Cases(int[] keys, List<LabelNode> targets, LabelNode otherwise) {
    static boolean isSwitch(AbstractInsnNode node) {
        return node instanceof TableSwitchInsnNode || node instanceof LookupSwitchInsnNode;
    }

    static Cases of(AbstractInsnNode node) {
        if (node instanceof TableSwitchInsnNode table) {
            return new Cases(IntStream.rangeClosed(table.min, table.max).toArray(), table.labels, table.dflt);
        }
        var lookup = (LookupSwitchInsnNode) node;
        return new Cases(lookup.keys.stream().mapToInt(key -> key).toArray(), lookup.labels, lookup.dflt);
    }
}
