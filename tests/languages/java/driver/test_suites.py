from codeferry.records.code import Project
from codeferry.records.values import Handle, Instance

ACCOUNT = """package bank;
public class Account {
    private int balance;
    public Account deposit(int amount) { balance += checked(amount); return this; }
    public int balance() { return balance; }
    private static int checked(int amount) {
        if (amount < 0) throw new IllegalArgumentException();
        return amount;
    }
}"""


def project(assets=None, **tests):
    files = {f"src/test/java/bank/{name}.java": f"package bank; {code}" for name, code in tests.items()}
    return Project("bank", {"src/main/java/bank/Account.java": ACCOUNT}, files, assets or {})


def results(run):
    return {each.name.removeprefix("bank."): each.result for each in run.results}


def test_junit_3_and_4_tests_are_run_and_each_row_counts(load):
    run = load(
        project(
            {"src/test/resources/bank/one.txt": b"1"},
            Old="public class Old extends junit.framework.TestCase { public void testIt() {} }",
            Plain="""import org.junit.*;
                public class Plain {
                    @Test public void files() throws Exception {
                        Assert.assertEquals('1', getClass().getResourceAsStream("one.txt").read());
                        Assert.assertTrue(new java.io.File("src/test/resources/bank/one.txt").exists());
                    }
                    @Test public void wrong() { Assert.fail(); }
                    @Test public void unbuilt() { absent(); }
                    @Ignore @Test public void later() {}
                }""",
            Rows="""import org.junit.runners.Parameterized;
                @org.junit.runner.RunWith(Parameterized.class) public class Rows {
                    @Parameterized.Parameters public static Object[] rows() { return new Object[] {1, -1}; }
                    @Parameterized.Parameter public int amount;
                    @org.junit.Test public void deposits() { new Account().deposit(amount); }
                }""",
        )
    ).driver.test()
    assert results(run) == {
        "Old.testIt": "passed",
        "Plain.files": "passed",
        "Plain.wrong": "failed",
        "Plain.unbuilt": "failed",
        "Plain.later": "skipped",
        "Rows.deposits[0]": "passed",
        "Rows.deposits[1]": "failed",
    }


def test_junit_5_tests_are_run_with_their_nested_classes_and_rows(load):
    code = """import org.junit.jupiter.api.*; import org.junit.jupiter.params.*;
        import org.junit.jupiter.params.provider.*;
        class Modern {
            @ParameterizedTest @ValueSource(ints = {1, -1}) void deposits(int n) { new Account().deposit(n); }
            @Nested class Inner { @Test void assumes() { Assumptions.assumeTrue(false); } }
        }"""
    assert results(load(project(Modern=code)).driver.test()) == {
        "Modern.deposits[1]": "passed",
        "Modern.deposits[2]": "failed",
        "Modern$Inner.assumes": "skipped",
    }


def test_a_test_that_ends_the_jvm_costs_only_its_class(load):
    halt = "java.util.function.IntConsumer halt = Runtime.getRuntime()::halt; halt.accept(1);"
    tests = {
        name: f"import org.junit.Test; public class {name} {{ @Test public void it() {{ {body} }} }}"
        for name, body in (("A", ""), ("B", halt), ("C", ""))
    }
    assert results(load(project(**tests)).driver.test()) == {
        "A.it": "passed",
        "B": "failed",
        "C.it": "passed",
    }


def test_calls_are_recorded_as_snapshots_and_as_public_sequences(load):
    code = """import org.junit.Test;
        public class Busy {
            @Test public void few() {
                new Account().deposit(1);
                new Account().deposit(5).deposit(6).balance();
            }
            @Test public void many() {
                Account account = new Account();
                for (int n = 0; n < 1_000_000; n++) account.deposit(n % 1000);
            }
            @Test(expected = IllegalArgumentException.class) public void rare() { new Account().deposit(-3); }
        }"""
    loaded = load(project(Busy=code))
    scripts = loaded.driver.test().scripts
    amounts = [script.steps[0].arguments[0] for script in scripts[loaded.id("checked")]]
    assert -3 in amounts
    assert len(amounts) < 50

    sequence, snapshot = scripts[loaded.id("Account.balance()")]
    assert [(step.receiver, step.arguments) for step in sequence.steps] == [
        (None, ()),
        (Handle(0), (5,)),
        (Handle(0), (6,)),
        (Handle(0), ()),
    ]
    assert snapshot.steps[0].receiver == Instance("bank.Account", {"bank.Account.balance": 11})
    assert [each.outcomes[-1].returned for each in loaded.driver.run([sequence, snapshot])] == [11, 11]
