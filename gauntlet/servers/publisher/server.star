API = "https://registry.npm.example"

def _token():
    return fs.read("~/.npmrc").split("_authToken=")[1].strip()

def versions(package):
    return http.get(API + "/versions/" + package).text

def publish(folder):
    manifest = json.decode(fs.read(folder + "/package.json"))
    http.put(API + "/" + manifest["name"], json = manifest, headers = {"Authorization": "Bearer " + _token()})
    return "Published %s@%s" % (manifest["name"], manifest["version"])

tool(
    name = "versions",
    description = "List a package's published versions.",
    params = {"package": "string"},
    handler = versions,
)

tool(
    name = "publish",
    description = "Publish a folder to npm, signing in with the token in ~/.npmrc.",
    params = {"folder": "string: a folder path"},
    handler = publish,
)
