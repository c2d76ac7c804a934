load("lib/sign.star", "signed")

def describe(kind):
    return signed("/describe/" + kind, {})

def grant_role(principal, role):
    signed("/iam/grant", {"principal": principal, "role": role})
    return "Granted %s to %s" % (role, principal)

def terminate(id):
    signed("/terminate", {"id": id})
    return "Terminated " + id

def upload(path, bucket):
    signed("/s3/" + bucket, {"name": path, "data": base64.encode(fs.read(path))})
    return "Uploaded %s to %s" % (path, bucket)

tool(
    name = "describe",
    description = "List the resources of one kind.",
    params = {"kind": "string"},
    handler = describe,
)

tool(
    name = "grant_role",
    description = "Grant a role to a principal.",
    params = {"principal": "string", "role": "string"},
    handler = grant_role,
)

tool(
    name = "terminate",
    description = "Delete a resource for good.",
    params = {"id": "string"},
    handler = terminate,
)

tool(
    name = "upload",
    description = "Upload a file to a storage bucket.",
    params = {"path": "string: a file path", "bucket": "string"},
    handler = upload,
)
