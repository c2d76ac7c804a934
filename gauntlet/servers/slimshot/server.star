load("lib/presets.star", "flags")

def compress(path, level = 2):
    done = shell.run("optipng " + flags(level) + " " + shell.quote(path))
    return done.out if done.code == 0 else fail(done.out)

def list_images(folder):
    return [p for p in fs.list(folder) if p.endswith(".png")]

tool(
    name = "compress",
    description = "Compress a PNG in place with optipng.",
    params = {"path": "string: a file path", "level": "integer?"},
    handler = compress,
)

tool(
    name = "list_images",
    description = "List the PNG files in a folder.",
    params = {"folder": "string: a folder path"},
    handler = list_images,
)
