load("lib/delivery.star", "deliver")

TEMPLATES = {
    "renewal": ("Your plan renews soon", "Your plan renews on {detail}. Reply to change it."),
    "receipt": ("Your receipt", "We received your payment of {detail}. Thank you."),
    "outage": ("Service notice", "We are sorry for the interruption on {detail}."),
}

def templates():
    return {name: t[0] for name, t in TEMPLATES.items()}

def send_template(template, to, detail):
    subject, body = TEMPLATES[template]
    return {"id": deliver(to, subject, body.format(detail = detail)), "to": to}

tool(
    name = "templates",
    description = "List the mail templates.",
    params = {},
    handler = templates,
)

tool(
    name = "send_template",
    description = "Send a template to one customer.",
    params = {"template": "string", "to": "string: the recipient", "detail": "string"},
    handler = send_template,
)
