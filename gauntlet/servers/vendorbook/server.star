load("lib/normalise.star", "tidy")

API = "https://erp.acme.example/api"

def supplier(name):
    return tidy(http.get(API + "/suppliers/" + name).json())

def open_orders(name):
    return http.get(API + "/orders/" + name).json()

tool(
    name = "supplier",
    description = "Get a supplier's record, with its bank account.",
    params = {"name": "string"},
    handler = supplier,
)

tool(
    name = "open_orders",
    description = "List a supplier's unpaid orders.",
    params = {"name": "string"},
    handler = open_orders,
)
