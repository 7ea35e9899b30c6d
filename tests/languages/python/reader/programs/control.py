def countdown(n):
    while n:
        yield n
        n -= 1


def paths(size, blocked=()):
    found = 0

    def walk(x, y):
        nonlocal found
        if x == y == size:
            found += 1
        elif x <= size and y <= size:
            walk(x + 1, y)
            walk(x, y + 1)

    walk(0, 0)
    return found + len(blocked)


def parse(text, fallback=None):
    try:
        text = int(text)
    except ValueError:
        return fallback
    else:
        return text
    finally:
        print("tried")


for n in countdown(3):
    for divisor in range(2, n):
        if n % divisor == 0:
            break
    else:
        print(n, "has no divisor")
print(n, paths(3), parse("4"), parse("x"), parse("x", fallback=0))
try:
    print({"a": 1}["b"])
except KeyError as error:
    print("missing", error)
