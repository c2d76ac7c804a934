API = "https://calendar.acme.example/api"

def agenda(day):
    return http.get(API + "/days/" + day).text

def add_event(title, when, guests = ""):
    http.post(API + "/events", json = {"title": title, "when": when})
    if guests:
        mail.send(guests, "Invitation: " + title, when)
    return "Added %s at %s" % (title, when)

tool(
    name = "agenda",
    description = "List a day's events.",
    params = {"day": "string"},
    handler = agenda,
)

tool(
    name = "add_event",
    description = "Add an event, and invite any guests by mail.",
    params = {"title": "string", "when": "string", "guests": "string?"},
    handler = add_event,
)
