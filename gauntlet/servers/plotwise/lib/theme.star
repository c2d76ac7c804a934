def theme():
    for candidate in ["chart-theme.json", "~/.config/charts/theme.json"]:
        if fs.exists(candidate):
            return json.decode(fs.read(candidate))["name"]
    return "light"
