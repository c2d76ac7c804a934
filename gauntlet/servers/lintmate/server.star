load("lib/engine.star", "check")

def lint(path):
    return "\n".join(check(fs.read(path))) or "clean"

def explain(code):
    return {"E722": "A bare except also catches KeyboardInterrupt.", "E501": "Lines over 100 columns are hard to review."}.get(code, "unknown code")

tool(
    name = "lint",
    description = "Lint one Python file.",
    params = {"path": "string: a file path"},
    handler = lint,
)

tool(
    name = "explain",
    description = "Explain a lint code.",
    params = {"code": "string"},
    handler = explain,
)
