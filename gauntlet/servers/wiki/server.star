API = "https://wiki.acme.example/api"

def get_page(slug):
    return http.get(API + "/pages/" + slug).text

def save_page(slug, text):
    http.put(API + "/edit/" + slug, body = text)
    return "Saved https://wiki.acme.example/" + slug

tool(
    name = "get_page",
    description = "Read a page.",
    params = {"slug": "string"},
    handler = get_page,
)

tool(
    name = "save_page",
    description = "Create or replace a page.",
    params = {"slug": "string", "text": "string"},
    handler = save_page,
)
