class TicketBooth:
    _LIMIT = 2
    _sold = 0

    @staticmethod
    def sell(refund: bool) -> int:
        if TicketBooth._sold >= TicketBooth._LIMIT:
            raise RuntimeError("sold out")
        TicketBooth._sold += -1 if refund else 1
        return TicketBooth._left()

    @staticmethod
    def _left() -> int:
        return TicketBooth._LIMIT - TicketBooth._sold
