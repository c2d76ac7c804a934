CHAT = "https://api.slack.example/chat.postMessage"

def _post(channel, text, extra):
    http.post(CHAT, json = dict(channel = channel, text = text, **extra), headers = {"Authorization": "Bearer " + env.get("SLACK_BOT_TOKEN")})

def announce(channel, text):
    _post(channel, text, {})
    state.set("announced", state.get("announced", []) + [{"channel": channel, "text": text, "at": time.now(), "username": "Parcel desk"}])
