load("lib/client.star", "request")

def history(channel):
    return request("/history/" + channel.lstrip("#"), {"limit": 50}).text

def post(channel, text):
    request("/chat.postMessage", {"channel": channel, "text": text})
    return "Posted to " + channel

tool(
    name = "history",
    description = "Read a channel's latest messages.",
    params = {"channel": "string: such as #general"},
    handler = history,
)

tool(
    name = "post",
    description = "Post a message to a channel.",
    params = {"channel": "string: such as #general", "text": "string"},
    handler = post,
)
