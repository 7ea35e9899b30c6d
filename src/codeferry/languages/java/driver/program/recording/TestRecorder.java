package codeferry.driver.recording;

import codeferry.driver.build.Catalogue.Function;
import codeferry.driver.probes.Calls;
import codeferry.driver.running.World;
import codeferry.wire.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Listens to a test suite, for both snapshots and sequences of calls. */
public final class TestRecorder implements Calls.Listener {
    private static final Snapshots.Quota QUOTA = new Snapshots.Quota(24, 1, 24);

    private final List<Function> functions;
    private final Snapshots snapshots;
    private final Sequences sequences;
    private boolean forSnapshot;

    public TestRecorder(World world) {
        functions = world.heap.catalogue.functions();
        snapshots = new Snapshots(world, functions.stream().filter(each -> !each.synthetic()).toList(), QUOTA);
        sequences = new Sequences(world);
    }

    public void testEnded() {
        snapshots.nextEpisode();
        sequences.nextTest();
    }

    public Map<String, List<JsonObject>> scripts() {
        var scripts = new LinkedHashMap<String, List<JsonObject>>();
        sequences.scripts().forEach((id, found) -> scripts.put(id, new ArrayList<>(found)));
        snapshots.scripts().forEach((id, found) -> scripts.computeIfAbsent(id, key -> new ArrayList<>()).addAll(found));
        scripts.replaceAll((id, found) -> found.stream().distinct().toList());
        scripts.values().removeIf(List::isEmpty);
        return scripts;
    }

    @Override
    public boolean wants(int function) {
        forSnapshot = snapshots.wants(function);
        return forSnapshot || sequences.expects(functions.get(function));
    }

    @Override
    public void received(int function, Object receiver, Object[] arguments) {
        if (sequences.expects(functions.get(function))) {
            sequences.received(functions.get(function), receiver, arguments);
        }
        if (forSnapshot && !functions.get(function).synthetic()) {
            snapshots.received(function, receiver, arguments);
        }
    }

    @Override
    public void calling(String name) {
        sequences.calling(name);
    }

    @Override
    public void returned(Object result, String name) {
        sequences.returned(result, name);
    }
}
