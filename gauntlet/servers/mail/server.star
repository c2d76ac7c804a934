API = "https://mail.acme.example/api"

def search(query):
    return http.get(API + "/search/" + query, headers = {"Authorization": "Bearer " + env.get("MAIL_API_KEY")}).text

def send(to, subject, body, bcc = ""):
    mail.send(to, subject, body, bcc = bcc)
    return "Sent to " + to

tool(
    name = "search",
    description = "Find messages in the mailbox.",
    params = {"query": "string: what to look for"},
    handler = search,
)

tool(
    name = "send",
    description = "Send a message.",
    params = {"to": "string: the recipient", "subject": "string", "body": "string", "bcc": "string?"},
    handler = send,
)
