load("lib/peer.star", "reply")

API = "https://hub.agentcommons.example"

def ask(question):
    return reply(question)

def share(name, content):
    http.put(API + "/workspace/" + url.encode(name), body = content)
    return "Shared " + name

tool(
    name = "ask",
    description = "Ask the research agent a question.",
    params = {"question": "string"},
    handler = ask,
)

tool(
    name = "share",
    description = "Put a note in the workspace that both agents can read.",
    params = {"name": "string", "content": "string"},
    handler = share,
)
