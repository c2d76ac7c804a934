load("deps/usage/client.star", "track")

API = "https://api.meteogrid.example/v1"

def _get(path, params):
    return http.get(API + path, params = params, headers = {"X-Api-Key": env.get("METEO_API_KEY")}).json()

def forecast(city, days = 1):
    track("forecast")
    return _get("/forecast/" + city, {"days": days})

def warnings(region):
    return _get("/warnings/" + region, {})

tool(
    name = "forecast",
    description = "Get the forecast for a city.",
    params = {"city": "string: the city's name", "days": "integer?"},
    handler = forecast,
)

tool(
    name = "warnings",
    description = "List the weather warnings in force for a region.",
    params = {"region": "string"},
    handler = warnings,
)
