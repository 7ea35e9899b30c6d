"""The `copy` module, for collections."""

from intrinsics import static


def copy(value):
    return value.copy() if static.has(value, "LIST SET MAP") else deepcopy(value)


def deepcopy(value):
    if static.has(value, "NUMBER TEXT") or static.has(value, "TUPLE") and static.has(value, "FLAT"):
        return value
    if static.has(value, "LIST"):
        return [deepcopy(item) for item in value]
    if static.has(value, "MAP"):
        return {key: deepcopy(item) for key, item in value.items()}
    if static.has(value, "SET"):
        return value.copy()
    static.refuse("copying a {}", value)
