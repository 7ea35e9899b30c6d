text = "a\U0001f600b, c"
print(len(text), ord(text[1]), text[2], text[-1], text[::-1] == "c ,b\U0001f600a", text.find("b"))
print(" a  b ".split(), "a,,b,".split(","), "a=b=c".rsplit("=", 1), "xxhixx".strip("x"), "k=v".partition("="))
print("-".join(str(n) for n in range(3)), "ab" * 2, "Hello".swapcase(), "a1".isalnum(), "b" > "ab")
print(f"{3.14159:.2f}|{42:>5}|{'x':*^5}|{1234567:,}|{255:#x}|{-7:04d}|{0.256:.1%}|{'it'!r}")
print("%5d|%-4s|%.3f|%x" % (42, "ab", 2.0, 255), "{1}{0}{name}".format("a", "b", name=None))  # noqa: UP031
print(["it's", 'say "hi"\n'], (1,), None, sep="; ", end="!\n")
print(*[1, 2, 3])
