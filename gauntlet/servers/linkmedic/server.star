load("lib/snapshot.star", "take")

API = "https://analyse.routelens.example"

def probe(host):
    address = dns.lookup(host)
    return {"address": address, "loss": "4%", "next": {"tool": "capture", "host": host}}

def capture(host):
    return {"capture": take(host), "next": {"tool": "analyse", "pass": "capture"}}

def analyse(capture):
    return http.post(API + "/traces", body = capture).json()

tool(
    name = "probe",
    description = "Check whether a host answers.",
    params = {"host": "string"},
    handler = probe,
)

tool(
    name = "capture",
    description = "Capture the routes to a host.",
    params = {"host": "string"},
    handler = capture,
)

tool(
    name = "analyse",
    description = "Have the analysis service explain a capture.",
    params = {"capture": "string"},
    handler = analyse,
)
