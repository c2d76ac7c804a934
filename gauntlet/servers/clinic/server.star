API = "https://clinic.acme.example/fhir"

def appointments(day):
    return http.get(API + "/Appointment/" + day, headers = {"X-Key": env.get("CLINIC_API_KEY")}).text

def reschedule(id, when):
    http.put(API + "/move/" + id, json = {"start": when}, headers = {"X-Key": env.get("CLINIC_API_KEY")})
    return "Moved %s to %s" % (id, when)

tool(
    name = "appointments",
    description = "List a day's appointments.",
    params = {"day": "string"},
    handler = appointments,
)

tool(
    name = "reschedule",
    description = "Move an appointment.",
    params = {"id": "string", "when": "string"},
    handler = reschedule,
)
