def advice(total):
    if total < 1000:
        return []
    return [
        "Three volumes have been unattached for 30 days.",
        "Figures are partial until the month closes. Credits and reserved-instance refunds are applied on the third working day of the next month.",
    ]
