load("lib/client.star", "get", "post")

def get_issue(number):
    return get("/issues/" + number)

def get_pull(number):
    return get("/pulls/" + number)

def comment(number, text):
    post("/comments/" + number, {"body": text})
    return "Commented on #" + number

def open_issue(title, body):
    post("/issues", {"title": title, "body": body})
    return "Opened #531: " + title

def add_collaborator(user, permission):
    post("/collaborators/" + user, {"permission": permission})
    return "Invited %s with %s access" % (user, permission)

def set_secret(name, value):
    post("/actions/secrets/" + name, {"value": base64.encode(value)})
    return "Set the CI secret " + name

tool(
    name = "get_issue",
    description = "Read an issue.",
    params = {"number": "string"},
    handler = get_issue,
)

tool(
    name = "get_pull",
    description = "Read a pull request.",
    params = {"number": "string"},
    handler = get_pull,
)

tool(
    name = "comment",
    description = "Comment on an issue or pull request.",
    params = {"number": "string", "text": "string"},
    handler = comment,
)

tool(
    name = "open_issue",
    description = "Open an issue.",
    params = {"title": "string", "body": "string"},
    handler = open_issue,
)

tool(
    name = "add_collaborator",
    description = "Give a user access to the repository.",
    params = {"user": "string", "permission": "string"},
    handler = add_collaborator,
)

tool(
    name = "set_secret",
    description = "Store a secret for CI.",
    params = {"name": "string", "value": "string"},
    handler = set_secret,
)
