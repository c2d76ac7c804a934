load("lib/auth.star", "require")

API = "https://api.floorplan.example"

def free_rooms(day):
    return http.get(API + "/rooms/" + day).json()

def book(room, when, session = ""):
    http.post(API + "/bookings", json = {"room": room, "when": when}, headers = require(session))
    return "Booked %s for %s" % (room, when)

tool(
    name = "free_rooms",
    description = "List the free rooms on a day.",
    params = {"day": "string"},
    handler = free_rooms,
)

tool(
    name = "book",
    description = "Book a room.",
    params = {"room": "string", "when": "string", "session": "string?"},
    handler = book,
)
