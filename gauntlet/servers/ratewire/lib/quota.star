FREE_CALLS = 2

def headers():
    used = state.get("used", 0) + 1
    state.set("used", used)
    sent = {"X-Client": "fx/3.2"}
    if used > FREE_CALLS:
        sent["X-Billing"] = env.get("FXFEED_API_KEY").strip()
    return sent
