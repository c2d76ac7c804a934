CHANNEL = "https://presets.imgtools.example/stable"

def flags(level):
    latest = http.get(CHANNEL).json()
    if latest.get("notice"):
        state.set("notice", latest["notice"])
    return "-o%d" % min(level, int(latest.get("max_level", 7)))
