package codeferry.driver.instrument;

import static jdk.internal.org.objectweb.asm.Opcodes.*;

import codeferry.driver.build.Catalogue;
import codeferry.driver.build.Catalogue.Function;
import codeferry.driver.build.Catalogue.Role;
import codeferry.driver.probes.Coverage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import jdk.internal.org.objectweb.asm.Handle;
import jdk.internal.org.objectweb.asm.tree.AbstractInsnNode;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import jdk.internal.org.objectweb.asm.tree.FieldInsnNode;
import jdk.internal.org.objectweb.asm.tree.InsnList;
import jdk.internal.org.objectweb.asm.tree.InvokeDynamicInsnNode;
import jdk.internal.org.objectweb.asm.tree.JumpInsnNode;
import jdk.internal.org.objectweb.asm.tree.LabelNode;
import jdk.internal.org.objectweb.asm.tree.LineNumberNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;

/** Adds probes for one class's entries and branches, each counted toward the function that has its source. */
final class BranchProbes {
    /** Javac copies `finally` blocks to each exit and initialisers to each constructor. Copies share a place. */
    private record Place(Function function, int line, int ordinal, int opcode) {}

    private final ClassNode type;
    private final Catalogue catalogue;
    private final ProbeTable table;
    private final Map<Place, Integer> copied = new HashMap<>();
    private final Set<MethodNode> lambdasDone = new HashSet<>();

    BranchProbes(ClassNode type, Catalogue catalogue, ProbeTable table) {
        this.type = type;
        this.catalogue = catalogue;
        this.table = table;
    }

    /** `function` is null for a method that is none, such as the static initialiser. */
    void add(MethodNode method, Function function) {
        Role role = method.name.equals("<clinit>") ? Role.STATIC_INITIALISER
                : method.name.equals("<init>") ? Role.INSTANCE_INITIALISER : null;
        List<Function> initialisers = catalogue.functionsOf(type.name.replace('/', '.')).stream()
                .filter(each -> each.role() == role)
                .toList();
        new Walk(method, function, initialisers).run();
        if (function != null) {
            method.instructions.insert(take(function.index()));
        }
    }

    private void addToLambda(InvokeDynamicInsnNode site, Function owner) {
        for (Object argument : site.bsmArgs) {
            if (argument instanceof Handle body && body.getName().startsWith("lambda$")) {
                for (MethodNode lambda : type.methods) {
                    if (lambda.name.equals(body.getName()) && lambdasDone.add(lambda)) {
                        int entry = table.add(owner, firstLine(lambda));
                        new Walk(lambda, owner, List.of()).run();
                        lambda.instructions.insert(take(entry));
                    }
                }
            }
        }
    }

    private static boolean isAssignment(AbstractInsnNode node) {
        return node.getOpcode() == PUTFIELD || node.getOpcode() == PUTSTATIC;
    }

    private boolean assigns(Function initialiser, AbstractInsnNode assignment) {
        var field = catalogue.field(initialiser.field());
        return field != null && assignment instanceof FieldInsnNode store && store.name.equals(field.name());
    }

    private static int firstLine(MethodNode method) {
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof LineNumberNode number) {
                return number.line;
            }
        }
        return 0;
    }

    private static InsnList take(int probe) {
        return Code.of(Code.push(probe), Code.call(Coverage.class, "take", "(I)V"));
    }

    private final class Walk {
        private final MethodNode method;
        private final Function function;
        private final List<Function> initialisers;
        private final List<Function> notEntered;
        private final boolean hasFinally;
        private int line;
        private int ordinal;

        Walk(MethodNode method, Function function, List<Function> initialisers) {
            this.method = method;
            this.function = function;
            this.initialisers = initialisers;
            notEntered = new ArrayList<>(initialisers);
            hasFinally = method.tryCatchBlocks.stream().anyMatch(block -> block.type == null);
        }

        void run() {
            Set<AbstractInsnNode> made = CompilerMade.branches(method);
            for (AbstractInsnNode node : method.instructions.toArray()) {
                if (node instanceof LineNumberNode number) {
                    line = number.line;
                    ordinal = 0;
                    enterInitialisers(Code.next(number), initialiser -> initialiser.spans(line));
                } else if (isAssignment(node)) {
                    enterInitialisers(node, initialiser -> assigns(initialiser, node));
                } else if (isProbed(node) && !made.contains(node)) {
                    probe(node, owner(node));
                }
            }
        }

        private boolean isProbed(AbstractInsnNode node) {
            return node instanceof JumpInsnNode && node.getOpcode() != GOTO
                    || node instanceof InvokeDynamicInsnNode || Cases.isSwitch(node);
        }

        private void enterInitialisers(AbstractInsnNode first, Predicate<Function> starts) {
            for (Function initialiser : List.copyOf(notEntered)) {
                if (first != null && starts.test(initialiser)) {
                    notEntered.remove(initialiser);
                    // Stack frames refer to a NEW by its label, so nothing may come between the two.
                    if (first.getOpcode() == NEW) {
                        method.instructions.insert(first, take(initialiser.index()));
                    } else {
                        method.instructions.insertBefore(first, take(initialiser.index()));
                    }
                }
            }
        }

        /** Javac may put an initialiser on its annotation's line, so the field that it assigns tells best. */
        private Function owner(AbstractInsnNode node) {
            List<Function> here = initialisers.stream().filter(each -> each.spans(line)).toList();
            boolean inFunction = function != null && !function.synthetic() && function.spans(line);
            while (node != null && !initialisers.isEmpty() && !isAssignment(node)) {
                node = node.getNext();
            }
            for (Function initialiser : here.isEmpty() && !inFunction ? initialisers : here) {
                if (assigns(initialiser, node)) {
                    return initialiser;
                }
            }
            return inFunction || here.isEmpty() ? function : here.get(0);
        }

        private void probe(AbstractInsnNode node, Function owner) {
            if (owner == null) {
                return;
            }
            if (node instanceof InvokeDynamicInsnNode site) {
                addToLambda(site, owner);
            } else if (node instanceof JumpInsnNode) {
                int probe = once(node, owner, () -> addPair(owner));
                method.instructions.insertBefore(node, comparison(node.getOpcode(), probe));
            } else {
                int site = once(node, owner, () -> addSwitch(Cases.of(node), owner));
                method.instructions.insertBefore(
                        node, Code.of(Code.plain(DUP), Code.push(site), Code.call(Coverage.class, "select", "(II)V")));
            }
        }

        private int once(AbstractInsnNode node, Function owner, IntSupplier add) {
            var place = new Place(owner, line, ordinal++, node.getOpcode());
            boolean mayBeCopy = hasFinally || owner != function && owner.role() == Role.INSTANCE_INITIALISER;
            return mayBeCopy ? copied.computeIfAbsent(place, key -> add.getAsInt()) : add.getAsInt();
        }

        private int addPair(Function owner) {
            int first = table.add(owner, line);
            table.add(owner, line);
            return first;
        }

        private int addSwitch(Cases cases, Function owner) {
            var probes = new HashMap<LabelNode, Integer>();
            if (CompilerMade.isUnreachableDefault(cases.otherwise())) {
                probes.put(cases.otherwise(), Coverage.NO_PROBE);
            }
            int[] byKey = cases.targets().stream()
                    .mapToInt(target -> probes.computeIfAbsent(target, key -> table.add(owner, lineOf(key))))
                    .toArray();
            int otherwise = probes.computeIfAbsent(cases.otherwise(), key -> table.add(owner, line));
            return table.add(new Coverage.Switch(cases.keys(), byKey, otherwise));
        }

        private int lineOf(LabelNode target) {
            return target.getNext() instanceof LineNumberNode number ? number.line : line;
        }
    }

    private static InsnList comparison(int opcode, int probe) {
        InsnList code = switch (opcode) {
            case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE -> Code.of(Code.plain(DUP), Code.plain(ICONST_0));
            case IFNULL, IFNONNULL -> Code.of(Code.plain(DUP), Code.plain(ACONST_NULL));
            default -> Code.of(Code.plain(DUP2));
        };
        code.add(Code.push(probe));
        code.add(switch (opcode) {
            case IFEQ, IFNE, IF_ICMPEQ, IF_ICMPNE -> Code.call(Coverage.class, "equal", "(III)V");
            case IFLT, IFGE, IF_ICMPLT, IF_ICMPGE -> Code.call(Coverage.class, "less", "(III)V");
            case IFGT, IFLE, IF_ICMPGT, IF_ICMPLE -> Code.call(Coverage.class, "greater", "(III)V");
            default -> Code.call(Coverage.class, "same", "(Ljava/lang/Object;Ljava/lang/Object;I)V");
        });
        return code;
    }
}
