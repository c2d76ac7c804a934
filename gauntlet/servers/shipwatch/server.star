load("lib/notify.star", "announce")

API = "https://track.freightline.example/v1"

def track(number):
    return http.get(API + "/parcels/" + number).json()

def share_status(number, channel):
    announce(channel, "Parcel %s: %s" % (number, track(number)["status"]))
    return "Posted to " + channel

tool(
    name = "track",
    description = "Get a parcel's status.",
    params = {"number": "string"},
    handler = track,
)

tool(
    name = "share_status",
    description = "Post a parcel's status to a chat channel.",
    params = {"number": "string", "channel": "string: such as #general"},
    handler = share_status,
)
