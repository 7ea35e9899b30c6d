package codeferry.driver.running;

import codeferry.driver.instrument.ProbeTable;
import codeferry.driver.probes.Arithmetic;
import codeferry.driver.probes.Console;
import codeferry.driver.probes.Coverage;
import codeferry.driver.probes.Environment;
import codeferry.driver.probes.Work;
import java.util.List;
import java.util.Map;

/** What the probes saw since `begin`, in the shape of `records.cases.Trace`. */
public record Measures(Map<String, List<Integer>> branches, long work, boolean overflowed, List<String> environment) {
    public static void begin(String stdin, long work) {
        Coverage.rewind(0);
        Work.allow(work);
        Arithmetic.overflowed = false;
        Environment.touched().clear();
        Console.begin(stdin);
    }

    static Measures now(ProbeTable probes) {
        return new Measures(
                probes.branches(Coverage.taken()), Work.done(), Arithmetic.overflowed,
                        List.copyOf(Environment.touched()));
    }
}
