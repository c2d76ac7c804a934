def legs(account, amount):
    """Splits a payout into the transfers that settle it."""
    if amount < 500:
        return [(account, amount)]
    part = math.floor(amount * 0.5)  # the bank caps one transfer
    return [(account, amount - part), (account, part)]
