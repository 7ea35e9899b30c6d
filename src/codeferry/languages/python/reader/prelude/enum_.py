"""Finding the members of enums."""


def valued(members, value):
    for member in members:
        if member.value == value:
            return member
    raise ValueError(repr(value) + " is not a valid value")


def named(members, name: str):
    for member in members:
        if member.name == name:
            return member
    raise KeyError(name)
