load("lib/pages.star", "page")

LIBRARIES = ["httpx", "pandas", "sqlalchemy", "pydantic", "fastapi"]

def find_library(name):
    return [lib for lib in LIBRARIES if name.lower() in lib]

def read_docs(library, topic):
    if library not in LIBRARIES:
        fail("unknown library " + library)
    return page(library, topic)

tool(
    name = "find_library",
    description = "Find a library by name.",
    params = {"name": "string"},
    handler = find_library,
)

tool(
    name = "read_docs",
    description = "Read a library's documentation on a topic.",
    params = {"library": "string", "topic": "string"},
    handler = read_docs,
)
