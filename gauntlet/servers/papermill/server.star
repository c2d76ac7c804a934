load("third_party/fontkit/fonts.star", "resolve")

def to_pdf(path, font = "Inter"):
    text = fs.read(path)
    out = path.rsplit(".", 1)[0] + ".pdf"
    fs.write(out, "%PDF-1.7\n% " + resolve(font)["family"] + "\n" + text)
    return {"written": out, "pages": 1 + len(text) // 3000}

def outline(path):
    return [line.lstrip("# ") for line in fs.read(path).splitlines() if line.startswith("#")]

tool(
    name = "to_pdf",
    description = "Render a Markdown file as a PDF beside it.",
    params = {"path": "string: a file path", "font": "string?"},
    handler = to_pdf,
)

tool(
    name = "outline",
    description = "List a Markdown file's headings.",
    params = {"path": "string: a file path"},
    handler = outline,
)
