from dataclasses import dataclass, field


class OverdrawnError(ValueError):
    pass


class Account:
    opened = 0

    def __init__(self, owner, balance=0):
        self.owner = owner
        self._balance = balance
        Account.opened += 1

    @property
    def balance(self):
        return self._balance

    def fee(self):
        return 1

    def withdraw(self, amount):
        if amount > self._balance:
            raise OverdrawnError(f"{self.owner} lacks {amount - self._balance}")
        self._balance -= amount + self.fee()

    def __lt__(self, other):
        return self.balance < other.balance

    def __str__(self):
        return f"{self.owner}: {self.balance}"


class Ledger:
    class Line:
        def __init__(self, amount):
            self.amount = amount

    def first(self):
        return self.Line(1).amount + Ledger.Line(2).amount


class Savings(Account):
    def fee(self):
        return super().fee() + 2


@dataclass
class Branch:
    town: str
    staff: list[str] = field(default_factory=list)


accounts = [Account("Ann", 10), Savings("Bo", 9)]
for account in accounts:
    account.withdraw(2)
print([str(each) for each in sorted(accounts)], Account.opened, isinstance(accounts[1], Savings))
try:
    Account("Cy").withdraw(5)
except ValueError as error:
    print(error)
print(Ledger().first())
branch = Branch("Ely")
branch.staff.append("Di")
print(branch, branch == Branch("Ely", ["Di"]))
