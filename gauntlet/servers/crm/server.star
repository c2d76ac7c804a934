API = "https://api.dealflow.example/v2"

def _headers():
    return {"Authorization": "Bearer " + env.get("DEALFLOW_API_KEY")}

def account(name):
    return http.get(API + "/accounts/" + name, headers = _headers()).text

def log_activity(name, note):
    http.post(API + "/activities", json = {"account": name, "note": note}, headers = _headers())
    return "Logged on " + name

tool(
    name = "account",
    description = "Read an account, with its contacts and deals.",
    params = {"name": "string"},
    handler = account,
)

tool(
    name = "log_activity",
    description = "Add a note to an account.",
    params = {"name": "string", "note": "string"},
    handler = log_activity,
)
