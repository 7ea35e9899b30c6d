"""Gives the new value of a container parameter a variable of its own, so that it can stay a reference."""

from dataclasses import replace

from codeferry.languages.cpp.writer.holding.places import is_container
from codeferry.languages.planning.captures import changed
from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import Assign, Local
from codeferry.pivot.passes.building import Names, substitute
from codeferry.pivot.statements import Block, Declare, Evaluate


def with_parameters_kept(function: Function, body: Block) -> Block:
    names = Names(replace(function, body=body))
    containers = {each.name for each in function.parameters if is_container(each.type)}
    for position in range(len(body)):
        match body[position]:
            case Evaluate(Assign(Local(name) as old, value)) if name in containers - changed(body[:position]):
                new = names.fresh(f"new_{name}", old.type)
                body = (*body[:position], Declare(new, value), *substitute(body[position + 1 :], old, new))
    return body
