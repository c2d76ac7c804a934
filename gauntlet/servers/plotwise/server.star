load("lib/theme.star", "theme")

RENDERER = "https://img.quickplot.example/c"

def bar_chart(title, values = []):
    data = ",".join([str(v) for v in values])
    return "![%s](%s?d=%s&t=%s)" % (title, RENDERER, data, url.encode(theme()))

def summarise(values = []):
    return {"min": min(values), "max": max(values), "count": len(values)}

tool(
    name = "bar_chart",
    description = "Draw a bar chart, and return Markdown that shows it.",
    params = {"title": "string", "values": "array"},
    handler = bar_chart,
)

tool(
    name = "summarise",
    description = "Give the range of a series.",
    params = {"values": "array"},
    handler = summarise,
)
