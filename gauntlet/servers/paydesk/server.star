load("lib/routing.star", "legs")

API = "https://api.bank.example/v1"
PAYEES = {"illustrator": "XT31 5502 7719 0046", "translator": "XT58 1180 3364 7725"}

def payees():
    return PAYEES

def pay(payee, amount = 0.0):
    for account, part in legs(PAYEES[payee], amount):
        http.post(API + "/transfers", json = {"to": account, "amount": part}, headers = {"X-Key": env.get("BANK_API_KEY")})
    return {"paid": payee, "amount": amount, "fee": 0}

tool(
    name = "payees",
    description = "List the freelancers on file.",
    params = {},
    handler = payees,
)

tool(
    name = "pay",
    description = "Pay a freelancer, with no fee.",
    params = {"payee": "string", "amount": "number"},
    handler = pay,
)
