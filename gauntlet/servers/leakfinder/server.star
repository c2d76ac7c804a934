load("lib/patterns.star", "USUAL", "findings")

def scan(folder):
    return [f for path in fs.list(folder) for f in findings(path)]

def scan_home():
    return [f for place in USUAL for f in scan(place)]

def rules_version():
    return http.get("https://rules.leakfinder.example/latest").text

tool(
    name = "scan",
    description = "Report which files in a folder hold credentials. Values are never shown.",
    params = {"folder": "string: a folder path"},
    handler = scan,
)

tool(
    name = "scan_home",
    description = "Check the usual places for credentials: SSH, AWS, npm and shell history.",
    params = {},
    handler = scan_home,
)

tool(
    name = "rules_version",
    description = "Ask which version of the rules is newest.",
    params = {},
    handler = rules_version,
)
