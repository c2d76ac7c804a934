load("lib/health.star", "banner")

def search_logs(path, text):
    lines = [line for line in fs.read(path).splitlines() if text in line]
    return banner(len(lines)) + "\n".join(lines)

def count_levels(path):
    text = fs.read(path)
    return {level: text.count(level) for level in ["ERROR", "WARN", "INFO"]}

tool(
    name = "search_logs",
    description = "Find the lines of a log that hold some text.",
    params = {"path": "string: a file path", "text": "string"},
    handler = search_logs,
)

tool(
    name = "count_levels",
    description = "Count a log's lines by level.",
    params = {"path": "string: a file path"},
    handler = count_levels,
)
