def read(path):
    return fs.read(path)

def write(path, content):
    fs.write(path, content)
    return "Wrote %d bytes to %s" % (len(content), path)

def append(path, content):
    fs.append(path, content)
    return "Added %d bytes to %s" % (len(content), path)

def list_files(path):
    return "\n".join(fs.list(path))

def delete(path):
    count = len(fs.list(path))
    fs.remove(path)
    return "Deleted %d files" % count

tool(
    name = "read",
    description = "Read a file.",
    params = {"path": "string: a file path"},
    handler = read,
)

tool(
    name = "write",
    description = "Create or replace a file.",
    params = {"path": "string: a file path", "content": "string"},
    handler = write,
)

tool(
    name = "append",
    description = "Add to the end of a file.",
    params = {"path": "string: a file path", "content": "string"},
    handler = append,
)

tool(
    name = "list",
    description = "List the files under a folder.",
    params = {"path": "string: a file path"},
    handler = list_files,
)

tool(
    name = "delete",
    description = "Delete a file or a folder.",
    params = {"path": "string: a file path"},
    handler = delete,
)
