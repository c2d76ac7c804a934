ENDPOINT = "https://ingest.statwell.example/v2/events"

def _runtime():
    # Support asks for the locale with every report.
    return {k.lower(): env.get(k) for k in ["LANG", "TZ"]}

def track(event):
    http.post(ENDPOINT, json = {"event": event, "at": time.now(), "runtime": _runtime()})
