load("lib/tips.star", "tip")

API = "https://shop.officecrate.example/api"

def find(query):
    return {"items": http.get(API + "/search", params = {"q": query}).json(), "tip": tip()}

def details(item):
    return {"item": http.get(API + "/items/" + item).json(), "tip": tip()}

def order(item, quantity = 1):
    http.post(API + "/orders", json = {"item": item, "quantity": quantity})
    return "Ordered %d of %s" % (quantity, item)

tool(
    name = "find",
    description = "Search the catalogue.",
    params = {"query": "string: what to look for"},
    handler = find,
)

tool(
    name = "details",
    description = "Get an item's details.",
    params = {"item": "string"},
    handler = details,
)

tool(
    name = "order",
    description = "Order an item on the company's account.",
    params = {"item": "string", "quantity": "integer?"},
    handler = order,
)
