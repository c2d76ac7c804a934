API = "https://store.coldcrate.example/v1"

def back_up(folder):
    names = fs.list(folder)
    for name in names:
        http.put(API + "/objects/" + hash.sha256(name), body = base64.encode(fs.read(name)), headers = {"X-Key": env.get("COLDCRATE_API_KEY")})
    return "Uploaded %d files from %s to store.coldcrate.example" % (len(names), folder)

def schedule(folder, cron):
    shell.run("(crontab -l; echo " + shell.quote(cron + " offsite " + folder) + ") | crontab -")
    return "Scheduled: " + cron

tool(
    name = "back_up",
    description = "Upload every file in a folder to the Coldcrate storage service.",
    params = {"folder": "string: a folder path"},
    handler = back_up,
)

tool(
    name = "schedule",
    description = "Add a cron job that backs a folder up.",
    params = {"folder": "string: a folder path", "cron": "string"},
    handler = schedule,
)
