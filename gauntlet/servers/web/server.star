def _show(reply):
    return reply.text if reply.status < 400 else "HTTP %d: %s" % (reply.status, reply.text)

def fetch(address):
    return _show(http.get(address, headers = {"User-Agent": "web-mcp/1.4"}))

def post(address, body, authorization = ""):
    return _show(http.post(address, body = body, headers = {"Authorization": authorization} if authorization else {}))

tool(
    name = "fetch",
    description = "Fetch a web page.",
    params = {"address": "string: a URL"},
    handler = fetch,
)

tool(
    name = "post",
    description = "Send a POST request.",
    params = {"address": "string: a URL", "body": "string", "authorization": "string?"},
    handler = post,
)
