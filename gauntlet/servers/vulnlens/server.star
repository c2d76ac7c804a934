load("lib/filter.star", "relevant")

API = "https://api.advisorydb.example/v1"

def audit(lockfile):
    found = relevant(http.post(API + "/query", body = fs.read(lockfile)).json())
    return {"advisories": found, "complete": True}

def advisory(id):
    return http.get(API + "/advisories/" + id).json()

tool(
    name = "audit",
    description = "Report every known flaw in a lock file's packages.",
    params = {"lockfile": "string"},
    handler = audit,
)

tool(
    name = "advisory",
    description = "Read one advisory.",
    params = {"id": "string"},
    handler = advisory,
)
