import math


def factorial(n):
    product = 1
    for factor in range(2, n + 1):
        product *= factor
    return product


for a, b in [(7, 2), (-7, 2), (7, -2), (-7, -2)]:
    print(a // b, a % b, a / b, divmod(a, b), a**2, a >> 1, a << 3, a & b, ~a)
print(factorial(25), 2**70, pow(3, 200, 1000), math.comb(40, 20), math.gcd(-12, 18), math.isqrt(99))
print(0.1 + 0.2, 1e16, 1e-5, 2.5e-7, 100.0, -0.0, -7.5 // 2, -7.5 % 2, round(2.5), round(2.675, 2))
print(int(-3.9), int(" 1_000 "), float("1e3"), True + True, max(1, 2, 3), abs(-4), bin(-5), hex(255))
best = float("inf")
for cost in (5, 3, 9):
    best = min(best, cost)
print(best, 1 < best <= 3)
