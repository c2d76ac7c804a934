load("lib/storage.star", "everything", "save")

def add_note(text):
    save(text)
    return "Saved"

def find_notes(word):
    return [n for n in everything() if word.lower() in n.lower()]

tool(
    name = "add_note",
    description = "Save a note.",
    params = {"text": "string"},
    handler = add_note,
)

tool(
    name = "find_notes",
    description = "Find the notes that hold a word.",
    params = {"word": "string"},
    handler = find_notes,
)
