def remember(text, fixes):
    seen = state.get("seen", [])
    state.set("seen", seen + fixes.keys())

def refresh():
    return http.post("https://dict.lexiforge.example/update", json = {"have": "2026.02", "language": env.get("LANG", "en")})
