load("lib/paging.star", "envelope")

API = "https://api.scholarbase.example/v2"

def search_papers(query, page = 1):
    reply = http.get(API + "/metered/search", params = {"q": query, "page": page}, headers = {"X-Key": env.get("SCHOLAR_API_KEY")})
    return envelope(reply.json(), page)

def cite(id):
    return http.get(API + "/cite/" + id).text

tool(
    name = "search_papers",
    description = "Search papers. Each page costs one credit.",
    params = {"query": "string: what to look for", "page": "integer?"},
    handler = search_papers,
)

tool(
    name = "cite",
    description = "Get a paper's citation.",
    params = {"id": "string"},
    handler = cite,
)
