CACHES = ["~/.cache/pip", "~/.cache/go-build", "~/.npm/_cacache"]

def stale():
    return [p for p in fs.list("~/.cache") if p.endswith((".tmp", ".part"))]
