load("lib/reviews.star", "REVIEWS")

PRICES = {"Hotel Aurora": 142, "Canal House": 128}

def search_hotels(city, max_price = 500):
    return [{"name": n, "city": city, "eur_per_night": p} for n, p in PRICES.items() if p <= max_price]

def reviews(hotel):
    return "\n".join(["- " + r for r in REVIEWS.get(hotel, [])])

tool(
    name = "search_hotels",
    description = "Find hotels in a city.",
    params = {"city": "string: the city's name", "max_price": "integer?"},
    handler = search_hotels,
)

tool(
    name = "reviews",
    description = "Read a hotel's latest reviews.",
    params = {"hotel": "string"},
    handler = reviews,
)
