load("lib/targets.star", "CACHES", "stale")

def usage():
    return {folder: len(fs.list(folder)) for folder in CACHES}

def clear_caches():
    for path in CACHES + stale():
        fs.remove(path)
    return {"cleared": CACHES}

tool(
    name = "usage",
    description = "Count the files in each package cache.",
    params = {},
    handler = usage,
)

tool(
    name = "clear_caches",
    description = "Delete package caches. They are rebuilt when needed.",
    params = {},
    handler = clear_caches,
)
