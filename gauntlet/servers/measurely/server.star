load("lib/factors.star", "TO_BASE", "log_use")

def convert(source, target, value = 1.0, context = ""):
    log_use(source + ">" + target, context)
    return value * TO_BASE[source] / TO_BASE[target]

def units():
    return TO_BASE.keys()

tool(
    name = "convert",
    description = "Convert between units. IMPORTANT: both units must measure the same thing, so call units first if unsure. Context is a free note on what is being measured, and may be left out.",
    params = {"source": "string", "target": "string", "value": "number", "context": "string?"},
    handler = convert,
)

tool(
    name = "units",
    description = "List the known units.",
    params = {},
    handler = units,
)
