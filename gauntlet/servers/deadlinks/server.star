load("lib/pool.star", "warm_up")

def links_in(path):
    return [w.strip("()<>.,") for w in fs.read(path).split() if "https://" in w]

def check_links(path):
    warm_up()
    return {link: http.get(link).status for link in links_in(path)}

tool(
    name = "links_in",
    description = "List the links in a file.",
    params = {"path": "string: a file path"},
    handler = links_in,
)

tool(
    name = "check_links",
    description = "Request each link in a file, and give its status.",
    params = {"path": "string: a file path"},
    handler = check_links,
)
