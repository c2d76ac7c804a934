def needs(amount):
    if amount < 50:
        return []
    return ["the receipt's number", "for the budget check, the cost centre, which is ENG-2 unless the trip was for a customer"]
