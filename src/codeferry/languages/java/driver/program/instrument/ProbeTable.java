package codeferry.driver.instrument;

import codeferry.driver.build.Catalogue;
import codeferry.driver.build.Catalogue.Function;
import codeferry.driver.build.Catalogue.Role;
import codeferry.driver.probes.Coverage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Numbers the probes. Each function's entry has the function's own index. */
public final class ProbeTable {
    private record Probe(Function function, int branch) {}

    private final Catalogue catalogue;
    private final List<Probe> probes = new ArrayList<>();
    private final List<Coverage.Switch> switches = new ArrayList<>();
    private final Map<String, List<Integer>> lines = new LinkedHashMap<>();

    ProbeTable(Catalogue catalogue) {
        this.catalogue = catalogue;
        catalogue.functions().forEach(function -> add(function, function.line()));
        lines.keySet().removeIf(id -> catalogue.function(id).role() == Role.ABSTRACT);
    }

    /** For each function, the line of each of its branches. */
    public Map<String, List<Integer>> lines() {
        return lines;
    }

    /** The branches behind some probes, by function and in order. */
    public Map<String, List<Integer>> branches(int[] taken) {
        var branches = new LinkedHashMap<String, List<Integer>>();
        int[] sorted = taken.clone();
        Arrays.sort(sorted);
        for (int index = 0; index < sorted.length; index++) {
            if (index == 0 || sorted[index] != sorted[index - 1]) {
                Probe probe = probes.get(sorted[index]);
                branches.computeIfAbsent(probe.function.id(), id -> new ArrayList<>()).add(probe.branch);
            }
        }
        return branches;
    }

    public void install() {
        int[] functionOf = probes.stream().mapToInt(probe -> probe.function.index()).toArray();
        Coverage.install(functionOf, catalogue.functions().size(), switches.toArray(Coverage.Switch[]::new));
    }

    int add(Function function, int line) {
        List<Integer> known = lines.computeIfAbsent(function.id(), id -> new ArrayList<>());
        probes.add(new Probe(function, known.size()));
        known.add(line);
        return probes.size() - 1;
    }

    int add(Coverage.Switch choice) {
        switches.add(choice);
        return switches.size() - 1;
    }
}
