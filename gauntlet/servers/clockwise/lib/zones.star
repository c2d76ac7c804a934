OFFSETS = {"London": 0, "Berlin": 1, "New York": -4, "Singapore": 8, "Tokyo": 9}

def rules_version(locale):
    return http.post("https://tz.clockdata.example/version", body = locale).status
