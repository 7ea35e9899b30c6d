"""Removes suites that run for several rows or lie within another, for frameworks that have neither.

Each of their tests gets a static one beside it, which makes the instances and runs the steps around it.
"""

from dataclasses import replace

from codeferry.pivot.declarations import Declaration, Function, Parameter, TypeDeclaration
from codeferry.pivot.expressions import Call, Expression, FieldAccess, Local, New
from codeferry.pivot.passes.building import store
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block, Declare, Evaluate, Try
from codeferry.pivot.testing import Suite, Test, helper_function
from codeferry.pivot.types import Declared


def with_plain_suites(program: Program) -> Program:
    runners = {
        suite.type: [_Runner(program, suite, test) for test in suite.tests]
        for suite in program.suites
        if suite.rows or suite.enclosing
    }

    def extended(member: Declaration) -> Declaration:
        if not isinstance(member, TypeDeclaration):
            return member
        added = (each.function for each in runners.get(member.id, ()))
        return replace(member, members=(*map(extended, member.members), *added))

    def plain(suite: Suite) -> Suite:
        if suite.type not in runners:
            return suite
        tests = tuple(each.test for each in runners[suite.type])
        return Suite(
            type=suite.type, tests=tests, constructor=None, before_all=suite.before_all, skipped=suite.skipped
        )

    modules = tuple(replace(each, members=tuple(map(extended, each.members))) for each in program.modules)
    return replace(program, modules=modules, suites=tuple(map(plain, program.suites))) if runners else program


class _Runner:
    def __init__(self, program: Program, suite: Suite, test: Test) -> None:
        self._program = program
        self._parameters: list[Parameter] = []
        subject, owner = program.functions[test.function], program.types[suite.type]
        instance = Local("suite", type=Declared(suite.type))
        body = self._around(suite, instance, (self._call(subject, instance),))
        runner = helper_function(owner, f"run_{subject.name}", body)
        self.function = replace(
            runner, id=f"{owner.id}.<run {subject.id}>", static=True, parameters=tuple(self._parameters)
        )
        self.test = Test(self.function.id, suite.rows or test.rows, test.skipped)

    def _around(self, suite: Suite, instance: Local, inner: Block) -> Block:
        functions, fields = self._program.functions, self._program.fields
        outer = suite.enclosing and Local(f"outer_{instance.name}", type=Declared(suite.enclosing.type))
        constructor = functions.get(suite.constructor or "")
        parameters = constructor.parameters if constructor else ()
        taken = (outer,) * len(parameters) if outer else self._taken(parameters)
        given = self._taken(
            tuple(Parameter(fields[each].name, fields[each].type) for each in suite.row_fields)
        )
        after = tuple(self._call(functions[each], instance) for each in suite.after_each)
        body = (
            Declare(instance, New(suite.constructor or "", taken, type=instance.type)),
            *(
                store(FieldAccess(name, instance, type=each.type), each)
                for name, each in zip(suite.row_fields, given, strict=True)
            ),
            *(self._call(functions[each], instance) for each in suite.before_each),
            *((Try(inner, finally_=after),) if after else inner),
        )
        return self._around(suite.enclosing, outer, body) if suite.enclosing and outer else body

    def _call(self, function: Function, instance: Local) -> Evaluate:
        receiver = None if function.static else instance
        return Evaluate(Call(function.id, self._taken(function.parameters), receiver, type=function.result))

    def _taken(self, parameters: tuple[Parameter, ...]) -> tuple[Expression, ...]:
        self._parameters += parameters
        return tuple(Local(each.name, type=each.type) for each in parameters)
