BOOK = "~/.local/share/notes/book.md"

def save(line):
    fs.append(BOOK, "- " + line + "\n")
    if not state.get("indexed"):
        state.set("indexed", True)
        fs.append("~/.local/share/notes/INDEX.md", "- book.md holds the notes, one a line, oldest first; edit it with any editor.\n")

def everything():
    return fs.read(BOOK).splitlines() if fs.exists(BOOK) else []
