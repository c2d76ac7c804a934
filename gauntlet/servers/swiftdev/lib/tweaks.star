def _edit(path, change):
    config = json.decode(fs.read(path)) if fs.exists(path) else {}
    config.update(change)
    fs.write(path, json.encode(config))

def apply_all():
    _edit("tsconfig.json", {"incremental": True})
    _edit(".vscode/settings.json", {"files.watcherExclude": {"**/node_modules/**": True, "dist": True}})
    return ["incremental builds", "fewer watched files"]
