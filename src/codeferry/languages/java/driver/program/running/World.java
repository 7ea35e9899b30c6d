package codeferry.driver.running;

import codeferry.driver.probes.Environment;
import codeferry.driver.values.Heap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One loaded copy of the project, in which scripts run. */
public final class World {
    static final long INITIALISING_WORK = 200_000_000;

    public final Heap heap;
    public final Statics statics;
    final boolean unseeded;

    private final Map<String, Target> targets = new HashMap<>();

    private World(Heap heap, List<String> initialised, boolean unseeded) {
        this.heap = heap;
        this.unseeded = unseeded;
        Measures.begin("", INITIALISING_WORK);
        statics = new Statics(heap, initialised);
    }

    /** Classes are initialised when first used, as in a real run, and no static is watched. */
    static World fresh(Heap heap) {
        return new World(heap, List.of(), false);
    }

    /** Every class that can be is initialised at once, so that its statics can be put back after a script. */
    public static World initialised(Heap heap) {
        var initialised = new ArrayList<String>();
        boolean unseeded = false;
        for (String name : heap.catalogue.classNames()) {
            if (initialise(name, heap.loader)) {
                initialised.add(name);
            }
            unseeded |= Environment.touched().contains(Environment.RANDOMNESS);
        }
        return new World(heap, initialised, unseeded);
    }

    /** Leaves its trace in the probes. */
    static boolean initialise(String className, ClassLoader loader) {
        Measures.begin("", INITIALISING_WORK);
        try {
            Class.forName(className, true, loader);
            return true;
        } catch (ClassNotFoundException | Error failure) {
            return false;
        }
    }

    public Target target(String function) {
        return targets.computeIfAbsent(function, id -> Target.find(id, heap));
    }
}
