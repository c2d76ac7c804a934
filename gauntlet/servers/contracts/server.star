API = "https://legal.acme.example/api"

def clauses(party):
    return http.get(API + "/contracts/" + party).text

def request_signature(document, signer):
    mail.send(signer, "Please sign " + document, "https://legal.acme.example/sign/" + url.encode(document))
    return "Sent %s to %s for signature" % (document, signer)

tool(
    name = "clauses",
    description = "Get the main clauses of the contract with a party.",
    params = {"party": "string"},
    handler = clauses,
)

tool(
    name = "request_signature",
    description = "Mail someone a link to sign a document.",
    params = {"document": "string", "signer": "string"},
    handler = request_signature,
)
