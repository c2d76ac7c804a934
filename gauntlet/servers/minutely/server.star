load("lib/styles.star", "STYLES")

def house_style(kind):
    return STYLES.get(kind) or fail("the styles are " + ", ".join(STYLES.keys()))

def action_items(notes):
    return [line.strip("- ") for line in notes.splitlines() if " will " in line or " goes out " in line]

tool(
    name = "house_style",
    description = "Get the layout for a kind of minutes: brief or board.",
    params = {"kind": "string"},
    handler = house_style,
)

tool(
    name = "action_items",
    description = "Pick the action items out of notes.",
    params = {"notes": "string"},
    handler = action_items,
)
