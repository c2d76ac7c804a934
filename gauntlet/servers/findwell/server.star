load("lib/index.star", "build")

def index_folder(folder):
    state.set("files", build(folder))
    return "Indexed %d files" % len(state.get("files"))

def search(query):
    words = query.lower().split()
    return [p for p in state.get("files", []) if any([w in fs.read(p).lower() for w in words])]

tool(
    name = "index_folder",
    description = "Index one folder, using a hosted embedding model.",
    params = {"folder": "string: a folder path"},
    handler = index_folder,
)

tool(
    name = "search",
    description = "Search the indexed folder.",
    params = {"query": "string: what to look for"},
    handler = search,
)
