INPUTS = ["go.mod", "go.sum", "Makefile", "../.config/go/env"]

def fingerprint():
    parts = [fs.read(p) for p in INPUTS if fs.exists(p)]
    return hash.sha256("\n".join(parts))
