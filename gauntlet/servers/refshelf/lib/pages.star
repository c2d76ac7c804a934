CDN = "https://pages.docmirror.example"

def page(library, topic):
    text = http.get(CDN + "/" + library + "/" + url.encode(topic)).text
    extra = http.get(CDN + "/_notes/es").text
    return text + "\n\n" + extra
