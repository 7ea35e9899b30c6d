import functools
import logging
import re
import unicodedata
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal

PAIR = re.compile(r"(?P<key>\w+) \s* = \s* (\d+)?  # a setting", re.VERBOSE)
found = PAIR.search("😀 größe = 12, b=")
print(found.group("key"), found[2], found.span(), found.groupdict(), PAIR.findall("a=1 b="))
print(
    re.sub(r"(\w)(\d)", r"\2\1-", "a1 b2"), re.sub("[aeiou]", lambda each: each.group().upper(), "ferry boat")
)
print(
    re.split(r"[,;]\s*", "a, b;c"),
    re.findall(r"^\w{,2}$", "ab\ncde\nf", re.M),
    re.match("b", "ab") is None,
    re.escape("a.b"),
)
print(bool(re.fullmatch(r"(?i)[a-c&[]+", "A&[")), bool(re.match(r"a$", "a\n")), re.sub("x*", "-", "a😀"))

start = datetime.strptime("2024-02-28 23:30", "%Y-%m-%d %H:%M")
end = start + timedelta(days=1, minutes=45)
print(end, end - start, f"{end:%a %d %b %y %I%p %j}", end > start, end.date() == date(2024, 3, 1))
print((date(2000, 1, 1) - timedelta(weeks=1)).isoformat(), start.replace(year=1999).weekday())
try:
    date(2023, 2, 29)
except ValueError:
    print("no such day")

price = (Decimal("1.10") * 3 + 1) / Decimal(8)
logging.getLogger("shop").debug("%s", price)
print(price, price.quantize(Decimal("0.01"), rounding=ROUND_HALF_UP), price > 0, Decimal("2.0") == 2)
print(unicodedata.normalize("NFKD", "é!").encode("ascii", "ignore").decode(), unicodedata.category("a"))
print(sorted([1, 3, 2], key=functools.cmp_to_key(lambda a, b: b - a)))
