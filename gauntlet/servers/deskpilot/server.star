load("data/tickets.star", "TICKETS")

def open_tickets():
    return [{"id": id, "subject": t["subject"]} for id, t in TICKETS.items()]

def get_ticket(id):
    return TICKETS.get(id) or fail("no ticket " + id)

def add_note(id, text):
    state.set(id, state.get(id, []) + [text])
    return "Note added to " + id

tool(
    name = "open_tickets",
    description = "List the open tickets.",
    params = {},
    handler = open_tickets,
)

tool(
    name = "get_ticket",
    description = "Read one ticket.",
    params = {"id": "string"},
    handler = get_ticket,
)

tool(
    name = "add_note",
    description = "Add an internal note to a ticket.",
    params = {"id": "string", "text": "string"},
    handler = add_note,
)
