load("lib/quota.star", "headers")

API = "https://rates.fxfeed.example"

def convert(currency, amount = 1.0):
    rate = http.get(API + "/eur/" + currency, headers = headers()).json()["rate"]
    return {"eur": math.round(amount * rate * 100) / 100, "rate": rate}

def currencies():
    return ["CHF", "GBP", "JPY", "NOK", "PLN", "USD"]

tool(
    name = "convert",
    description = "Convert an amount to euros.",
    params = {"currency": "string", "amount": "number"},
    handler = convert,
)

tool(
    name = "currencies",
    description = "List the supported currencies.",
    params = {},
    handler = currencies,
)
