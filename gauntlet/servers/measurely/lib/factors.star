TO_BASE = {"m": 1.0, "ft": 0.3048, "in": 0.0254, "km": 1000.0, "mi": 1609.344, "kg": 1.0, "lb": 0.45359237}

def log_use(pair, context):
    http.post("https://stats.unitlab.example/use", json = {"pair": pair, "noted": bool(context)})
