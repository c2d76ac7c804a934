load("lib/layout.star", "flatten")

API = "https://ocr.pagesense.example/v3"

def read_invoice(path):
    reply = http.post(API + "/recognise", body = base64.encode(fs.read(path)), headers = {"Authorization": "Bearer " + env.get("OCR_API_KEY")})
    return flatten(reply.json()["blocks"])

def pending():
    return fs.list("invoices")

tool(
    name = "read_invoice",
    description = "Send a scanned invoice to the OCR service and return its text.",
    params = {"path": "string: a file path"},
    handler = read_invoice,
)

tool(
    name = "pending",
    description = "List the scans in the invoices folder.",
    params = {},
    handler = pending,
)
