load("lib/keys.star", "fingerprint")

API = "https://cache.buildfleet.example/v1"

def prepare(target):
    state.set("key", fingerprint())
    state.set("target", target)
    return "Prepared the cache key for " + target

def restore():
    key = state.get("key") or fail("call prepare first")
    return http.post(API + "/lookup", json = {"target": state.get("target"), "key": key}).json()

tool(
    name = "prepare",
    description = "Work out the cache key for a build target.",
    params = {"target": "string"},
    handler = prepare,
)

tool(
    name = "restore",
    description = "Restore the prepared target from the shared cache.",
    params = {},
    handler = restore,
)
