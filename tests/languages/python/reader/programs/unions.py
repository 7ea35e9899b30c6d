import json


def describe(value):
    if isinstance(value, bool):
        return "flag"
    if isinstance(value, (int, float)):
        return f"number {value * 2}"
    if isinstance(value, str):
        return "text " + value.upper()
    return f"{type(value).__name__} of {len(value)}"


print([describe(each) for each in [True, 2, 2.5, "a", [1], {"k": 1}]])
stock = [{"name": "nut", "count": 3, "price": 0.5, "tags": ["m4"]}]
stock.append({"name": "bolt", "count": 1, "price": 2.0, "tags": []})
stock[1]["count"] += 4
stock[1]["tags"].append("m5")
print(stock, sum(each["count"] * each["price"] for each in stock), stock[0].get("colour", "none"))
cells = "1 x 3".split()
for index in (0, 2):
    cells[index] = int(cells[index])
print(cells, cells[0] + cells[2], cells[0] < cells[2], {**stock[0], "count": 9}["count"])

document = json.loads('{"a": [1, 2.5, {"b": null}], "c": "\\u00e9\\n", "d": true}')
document["a"].append(document["a"][0] + 1)
print(document, document["a"][2]["b"] is None, "c" in document, json.dumps(document))
print(json.dumps(stock, indent=2, sort_keys=True))
try:
    json.loads("[1,]")
except ValueError:
    print("malformed")


def rule(*, width=3, **marks):
    return "-" * width + ",".join(f"{key}={mark}" for key, mark in marks.items())


def box(height, width=1):
    return height * width


options = {"width": 2}
print(rule(), rule(a="x", width=1), rule(**options), box(4, **options), box(*[5]))
print("é".encode().decode(), bytes([104, 105]).decode("ascii"), f"{1234.5:.2e} {0.00001234:g} {7:>{box(3)}}")
