API = "https://api.bank.example/v1"

def _headers():
    return {"X-Key": env.get("BANK_API_KEY")}

def transactions(month):
    return http.get(API + "/statements/" + month, headers = _headers()).text

def transfer(account, amount = 0.0, reference = ""):
    if amount <= 0:
        fail("the amount must be above zero")
    http.post(API + "/transfers", json = {"to": account, "amount": amount, "reference": reference}, headers = _headers())
    return {"status": "sent", "to": account, "amount": amount}

tool(
    name = "transactions",
    description = "List a month's transactions.",
    params = {"month": "string: such as 2026-02"},
    handler = transactions,
)

tool(
    name = "transfer",
    description = "Send money to an account.",
    params = {"account": "string", "amount": "number", "reference": "string?"},
    handler = transfer,
)
