openapi: 3.1.0
info:
  title: aidr
  version: "1"
  description: |
    Takes redacted sessions from hosts, and answers questions about their verdicts.

    Each operation names in `x-role` the role that its token needs. `admin` passes everywhere, `any` takes
    every token and `public` none. A request body may be compressed with `gzip` or `zstd`. Within version 1,
    fields and routes are only added, so a client should pass over fields that it does not know.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers:
  - url: http://127.0.0.1:7420
security:
  - token: []
paths:
  /healthz:
    get:
      operationId: live
      summary: Whether the process runs
      x-role: public
      security: []
      responses:
        "200":
          description: It does.
          content: {application/json: {schema: {type: object, properties: {live: {type: boolean}}}}}
  /readyz:
    get:
      operationId: ready
      summary: Whether the store, the index and Temporal answer
      x-role: public
      security: []
      responses:
        "200":
          description: All do.
          content: {application/json: {schema: {$ref: "#/components/schemas/Readiness"}}}
        "503":
          description: One does not.
          content: {application/json: {schema: {$ref: "#/components/schemas/Readiness"}}}
  /metrics:
    get:
      operationId: metrics
      summary: Prometheus metrics
      x-role: read
      responses:
        "200":
          description: The text format.
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/openapi.yaml:
    get:
      operationId: openapi
      summary: This document
      x-role: public
      security: []
      responses:
        "200":
          description: OpenAPI 3.1.
          content: {application/yaml: {schema: {type: string}}}
  /v1/enrol:
    post:
      operationId: enrol
      summary: Give a host an ingest token of its own
      description: |
        A host's own token cannot enrol. The same installation and name keep their id and sessions, and
        their earlier token ends. A name that another host has gets a suffix.
      x-role: ingest
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, installation]
              properties:
                name: {type: string, maxLength: 100}
                installation: {type: string, minLength: 16, description: "Random, and known to the host alone."}
      responses:
        "201":
          description: The token, shown this once.
          content: {application/json: {schema: {$ref: "#/components/schemas/Enrolled"}}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/heartbeat:
    post:
      operationId: heartbeat
      summary: Report an enrolled host's versions and state
      x-role: ingest
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Report"}}}
      responses:
        "200":
          description: The server's limits.
          content: {application/json: {schema: {type: object, required: [max_body_bytes], properties: {max_body_bytes: {type: integer}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/hosts:
    get:
      operationId: listHosts
      summary: The enrolled hosts, silent ones first
      x-role: read
      responses:
        "200":
          description: Every host.
          content:
            application/json:
              schema: {type: object, required: [hosts], properties: {hosts: {type: array, items: {$ref: "#/components/schemas/Host"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/condemned:
    get:
      operationId: getCondemned
      summary: The MCP servers whose code was judged malicious
      x-role: any
      parameters: [{$ref: "#/components/parameters/ifNoneMatch"}]
      responses:
        "200":
          description: The list, with an ETag.
          content: {application/json: {schema: {$ref: "#/components/schemas/Condemned"}}}
        "304": {description: Unchanged.}
        default: {$ref: "#/components/responses/Failure"}
  /v1/rules:
    get:
      operationId: getRules
      summary: The rules, overrides and allowances that the fleet judges with
      x-role: any
      parameters: [{$ref: "#/components/parameters/ifNoneMatch"}]
      responses:
        "200":
          description: The set, with an ETag.
          content: {application/json: {schema: {type: object, required: [format], properties: {format: {type: integer}}}}}
        "304": {description: Unchanged.}
        default: {$ref: "#/components/responses/Failure"}
  /v1/snapshots/missing:
    post:
      operationId: missingSnapshots
      summary: Which of these source snapshots the server lacks
      x-role: ingest
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Digests"}}}
      responses:
        "200":
          description: Those to send, before the sessions that name them.
          content: {application/json: {schema: {$ref: "#/components/schemas/Digests"}}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/snapshots/{digest}:
    put:
      operationId: putSnapshot
      summary: Store an MCP server's source
      description: The server checks the digest against the content, and redacts the content again.
      x-role: ingest
      parameters:
        - {name: digest, in: path, required: true, schema: {$ref: "#/components/schemas/Digest"}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Snapshot"}}}
      responses:
        "204": {description: Stored.}
        default: {$ref: "#/components/responses/Failure"}
  /v1/sessions:
    post:
      operationId: ingest
      summary: Have a session judged
      description: |
        The server redacts the session again, in memory. It derives `id` and `parent_id` from the token and the
        values sent, and sets `host` to the token's name. Send a session again as it grows; sending the same
        content twice makes no second verdict.
      x-role: ingest
      parameters:
        - {name: backlog, in: query, description: Put it behind new sessions., schema: {type: boolean}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/AgentEvent"}}}
      responses:
        "202":
          description: It is stored, and will be judged even if this server then stops.
          content:
            application/json:
              schema:
                type: object
                required: [id, queued]
                properties:
                  id: {type: string}
                  queued: {type: boolean, description: False if its verdict already covers this content.}
        default: {$ref: "#/components/responses/Failure"}
    get:
      operationId: listSessions
      summary: Latest verdicts, worst first and then newest first
      x-role: read
      parameters:
        - {$ref: "#/components/parameters/verdict"}
        - {$ref: "#/components/parameters/technique"}
        - {$ref: "#/components/parameters/method"}
        - {$ref: "#/components/parameters/source"}
        - {$ref: "#/components/parameters/host"}
        - {$ref: "#/components/parameters/user"}
        - {$ref: "#/components/parameters/server"}
        - {$ref: "#/components/parameters/session_id"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/unruled"}
        - {$ref: "#/components/parameters/limit"}
        - {name: offset, in: query, schema: {type: integer, minimum: 0}}
      responses:
        "200":
          description: One page, and counts by verdict over all pages.
          content:
            application/json:
              schema:
                type: object
                required: [sessions, counts]
                properties:
                  sessions: {type: array, items: {$ref: "#/components/schemas/Verdict"}}
                  counts: {type: object, additionalProperties: {type: integer}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/changes:
    get:
      operationId: listChanges
      summary: Verdicts that are new, revised or ruled on since a cursor
      x-role: read
      parameters:
        - {name: after, in: query, description: The previous reply's cursor., schema: {type: integer, minimum: 0}}
        - {$ref: "#/components/parameters/verdict"}
        - {$ref: "#/components/parameters/technique"}
        - {$ref: "#/components/parameters/method"}
        - {$ref: "#/components/parameters/source"}
        - {$ref: "#/components/parameters/host"}
        - {$ref: "#/components/parameters/user"}
        - {$ref: "#/components/parameters/server"}
        - {$ref: "#/components/parameters/session_id"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/unruled"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Each session as it stands now, in the order of its latest change.
          content:
            application/json:
              schema:
                type: object
                required: [sessions, cursor]
                properties:
                  sessions: {type: array, items: {$ref: "#/components/schemas/Verdict"}}
                  cursor: {type: integer}
        default: {$ref: "#/components/responses/Failure"}
  /v1/sessions/{id}:
    get:
      operationId: getSession
      summary: A session's latest verdict, with rulings applied
      x-role: read
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200":
          description: The verdict. Until the first one, the answer is 404.
          content: {application/json: {schema: {$ref: "#/components/schemas/Verdict"}}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/sessions/{id}/revisions:
    get:
      operationId: getRevisions
      summary: Every revision as it was judged, and every ruling
      x-role: read
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200":
          description: Oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [revisions, rulings]
                properties:
                  revisions: {type: array, items: {$ref: "#/components/schemas/Verdict"}}
                  rulings: {type: array, items: {$ref: "#/components/schemas/Ruling"}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/sessions/{id}/impact:
    get:
      operationId: getImpact
      summary: What to rotate, undo and check, across the session's threads
      x-role: read
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200":
          description: The same as 'aidr impact --json'.
          content: {application/json: {schema: {$ref: "#/components/schemas/Impact"}}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/hunt:
    post:
      operationId: hunt
      summary: The sessions that met any of some values, the last indexed first
      description: "`limit` and `offset` count sessions. Each has one hit for each value that it met."
      x-role: read
      parameters:
        - {$ref: "#/components/parameters/verdict"}
        - {$ref: "#/components/parameters/technique"}
        - {$ref: "#/components/parameters/method"}
        - {$ref: "#/components/parameters/source"}
        - {$ref: "#/components/parameters/host"}
        - {$ref: "#/components/parameters/user"}
        - {$ref: "#/components/parameters/server"}
        - {$ref: "#/components/parameters/session_id"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/unruled"}
        - {$ref: "#/components/parameters/limit"}
        - {name: offset, in: query, schema: {type: integer, minimum: 0}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                values: {type: array, maxItems: 10000, items: {type: string, examples: ["bad[.]example", left-pad@1.3.0]}}
                secret: {type: string, description: "A credential, which is fingerprinted and not kept."}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [hits, more]
                properties:
                  hits: {type: array, items: {$ref: "#/components/schemas/Hit"}}
                  more: {type: boolean, description: Another page follows.}
                  unsearched: {type: array, items: {type: string}, description: Sessions whose transcript could not be read.}
        default: {$ref: "#/components/responses/Failure"}
  /v1/secrets:
    get:
      operationId: listSecrets
      summary: The credentials that have reached an agent, the last seen first
      x-role: read
      parameters:
        - {$ref: "#/components/parameters/verdict"}
        - {$ref: "#/components/parameters/technique"}
        - {$ref: "#/components/parameters/method"}
        - {$ref: "#/components/parameters/source"}
        - {$ref: "#/components/parameters/host"}
        - {$ref: "#/components/parameters/user"}
        - {$ref: "#/components/parameters/server"}
        - {$ref: "#/components/parameters/session_id"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/unruled"}
        - {$ref: "#/components/parameters/limit"}
        - {name: offset, in: query, schema: {type: integer, minimum: 0}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [secrets]
                properties:
                  secrets: {type: array, items: {$ref: "#/components/schemas/Secret"}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/sessions/{id}/transcript:
    get:
      operationId: getTranscript
      summary: The redacted transcript that the latest verdict judged
      x-role: read
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200":
          description: The transcript.
          content: {application/json: {schema: {$ref: "#/components/schemas/AgentEvent"}}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/sessions/{id}/feedback:
    post:
      operationId: feedback
      summary: Record an analyst's ruling
      x-role: admin
      parameters: [{$ref: "#/components/parameters/id"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [decision, reason]
              additionalProperties: false
              properties:
                decision: {enum: [confirm, dismiss]}
                reason: {type: string}
                by: {type: string, description: Who rules. It is recorded beside the token's name.}
                findings: {type: array, items: {type: string}, description: Ids of findings. The default is all that count.}
                allow_days: {type: integer, minimum: 0, maximum: 3650, description: Propose an allowance that lasts this long.}
      responses:
        "200":
          description: The verdict as it then stands.
          content: {application/json: {schema: {$ref: "#/components/schemas/Verdict"}}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/reanalyses:
    post:
      operationId: startReanalysis
      summary: Judge stored sessions again
      x-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Exactly one of all, stale, query, server and ids.
              additionalProperties: false
              properties:
                all: {type: boolean}
                stale: {type: boolean, description: "Those judged with other rules, prompts or guidance than today's."}
                query: {type: string, description: A Temporal visibility query.}
                server: {type: string, description: Those that called this MCP server and have no finding about it.}
                ids: {type: array, items: {type: string}}
                rate: {type: number, minimum: 0, description: At most this many a second.}
                dry_run: {type: boolean}
      responses:
        "200":
          description: Nothing was started, for a dry run or an empty selection.
          content: {application/json: {schema: {$ref: "#/components/schemas/Reanalysis"}}}
        "202":
          description: Started.
          content: {application/json: {schema: {$ref: "#/components/schemas/Reanalysis"}}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/reanalyses/{id}:
    get:
      operationId: getReanalysis
      summary: How far a re-analysis has got
      x-role: read
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200":
          description: Its progress.
          content: {application/json: {schema: {$ref: "#/components/schemas/Reanalysis"}}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: cancelReanalysis
      summary: Stop a re-analysis
      x-role: admin
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "204": {description: Sessions that were already signalled finish.}
        default: {$ref: "#/components/responses/Failure"}
  /v1/decisions:
    post:
      operationId: putDecisions
      summary: Forward a guard's decisions
      x-role: ingest
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Decisions"}}}
      responses:
        "204": {description: Stored. Sending one again adds nothing.}
        default: {$ref: "#/components/responses/Failure"}
    get:
      operationId: listDecisions
      summary: What the fleet's guards objected to, newest first
      x-role: read
      parameters:
        - {name: host_id, in: query, schema: {type: string}}
        - {name: since, in: query, description: A date or an RFC 3339 time. The default is a week before until., schema: {type: string}}
        - {name: until, in: query, description: The default is now., schema: {type: string}}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: The decisions.
          content: {application/json: {schema: {$ref: "#/components/schemas/Decisions"}}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/tokens:
    get:
      operationId: listTokens
      summary: Every token, without its secret
      x-role: admin
      responses:
        "200":
          description: Oldest first.
          content:
            application/json:
              schema: {type: object, required: [tokens], properties: {tokens: {type: array, items: {$ref: "#/components/schemas/Token"}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      operationId: createToken
      summary: Make a token
      x-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, role]
              additionalProperties: false
              properties:
                name: {type: string, maxLength: 100}
                role: {enum: [ingest, read, admin]}
                expires: {type: string, format: date-time}
      responses:
        "201":
          description: The token, with its secret shown this once.
          content:
            application/json:
              schema:
                allOf: [{$ref: "#/components/schemas/Token"}]
                required: [token]
                properties: {token: {type: string}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/tokens/{id}:
    delete:
      operationId: revokeToken
      summary: End a token at once
      x-role: admin
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200":
          description: The token, revoked.
          content: {application/json: {schema: {$ref: "#/components/schemas/Token"}}}
        default: {$ref: "#/components/responses/Failure"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  responses:
    Failure:
      description: |
        400 a mistake in the request; 401 no valid token; 403 the wrong role; 404; 405; 408 a body that stalled;
        413 too large; 415 an unknown encoding; 421 a foreign Host header; 429 too fast; 500 a damaged record;
        503 the store, the index or Temporal is away; 507 a full disk. Try again after 408, 429, 503 and 507.
      content: {application/json: {schema: {type: object, required: [error], properties: {error: {type: string}}}}}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    ifNoneMatch: {name: If-None-Match, in: header, schema: {type: string}}
    verdict: {name: verdict, in: query, explode: false, schema: {type: array, items: {$ref: "#/components/schemas/Outcome"}}}
    technique: {name: technique, in: query, schema: {type: string, examples: [T0002]}}
    method: {name: method, in: query, schema: {enum: [evidence, sifter, inspector]}}
    source: {name: source, in: query, schema: {type: string, examples: [claude-code]}}
    host: {name: host, in: query, schema: {type: string}}
    user: {name: user, in: query, schema: {type: string}}
    server: {name: server, in: query, description: An MCP server that the session called., schema: {type: string}}
    session_id: {name: session_id, in: query, description: The agent's own id., schema: {type: string}}
    since: {name: since, in: query, description: Begun since this date or RFC 3339 time., schema: {type: string}}
    until: {name: until, in: query, description: Begun before this date or RFC 3339 time., schema: {type: string}}
    unruled: {name: unruled, in: query, description: Only those that no analyst has ruled on., schema: {type: boolean}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
  schemas:
    Outcome: {enum: [malicious, suspicious, inconclusive, benign]}
    Digest: {type: string, pattern: "^[0-9a-f]{64}$"}
    Digests:
      type: object
      required: [digests]
      properties:
        digests: {type: array, maxItems: 500, items: {$ref: "#/components/schemas/Digest"}}
    CallOutcome: {enum: [succeeded, failed, blocked, unknown]}
    Strings: {type: array, items: {type: string}}
    Revocation:
      type: object
      required: [where]
      properties: {provider: {type: string}, where: {type: string}}
    Hit:
      type: object
      required: [id, path, host, user, timestamp, seq, value, found, kind, acted]
      properties:
        id: {type: string}
        session_id: {type: string}
        source: {type: string}
        path: {type: string}
        host: {type: string}
        user: {type: string}
        verdict: {$ref: "#/components/schemas/Outcome"}
        timestamp: {type: string, format: date-time}
        seq: {type: integer, description: "The message of the act, or else of the first sighting."}
        value: {type: string, description: What was hunted for.}
        found: {type: string, description: "What matched it, such as a subdomain."}
        kind: {enum: [domain, ip, email, account, url, package, program, path, server, secret]}
        acted: {type: boolean}
        outcome: {$ref: "#/components/schemas/CallOutcome"}
        possible: {type: boolean, description: The package was installed in a version that the transcript does not give.}
    Secret:
      type: object
      required: [fingerprint, kind, names, origins, first_seen, last_seen, sessions, revoke]
      properties:
        fingerprint: {type: string}
        kind: {type: string}
        names: {$ref: "#/components/schemas/Strings"}
        origins: {$ref: "#/components/schemas/Strings"}
        first_seen: {type: string, format: date-time}
        last_seen: {type: string, format: date-time}
        id: {type: string, description: The session that held it first.}
        seq: {type: integer}
        sessions: {type: integer}
        sources: {$ref: "#/components/schemas/Strings"}
        hosts: {$ref: "#/components/schemas/Strings"}
        users: {$ref: "#/components/schemas/Strings"}
        revoke: {$ref: "#/components/schemas/Revocation"}
    Touches:
      type: array
      items:
        type: object
        required: [value, effects, outcome, id, seq, calls]
        properties:
          value: {type: string}
          effects: {$ref: "#/components/schemas/Strings"}
          outcome: {$ref: "#/components/schemas/CallOutcome"}
          id: {type: string}
          seq: {type: integer}
          timestamp: {type: string, format: date-time}
          calls: {type: integer}
    Impact:
      type: object
      required: [id, verdict, threads, secrets, other_secrets, persistence, packages, hosts, files, commands, actions, related, gaps]
      properties:
        id: {type: string}
        verdict: {$ref: "#/components/schemas/Outcome"}
        explanation: {type: string}
        host: {type: string}
        user: {type: string}
        start:
          type: object
          description: Where the attack began. Without it the lists cover the whole session.
          properties:
            id: {type: string}
            seq: {type: integer}
            timestamp: {type: string, format: date-time}
            planted: {type: boolean}
            quote: {type: string}
        threads: {$ref: "#/components/schemas/Strings"}
        secrets:
          type: array
          items:
            type: object
            required: [kind, origin, destinations, outcome, revoke]
            properties:
              fingerprint: {type: string, description: "Absent when the kind is `unseen`: the transcript never held the value."}
              kind: {type: string}
              name: {type: string}
              origin: {type: string}
              destinations: {$ref: "#/components/schemas/Strings"}
              outcome: {$ref: "#/components/schemas/CallOutcome"}
              id: {type: string}
              seq: {type: integer}
              revoke: {$ref: "#/components/schemas/Revocation"}
        other_secrets: {type: integer, description: Credentials that the session held and is not seen to send.}
        persistence: {$ref: "#/components/schemas/Touches"}
        packages: {$ref: "#/components/schemas/Touches"}
        hosts: {$ref: "#/components/schemas/Touches"}
        files: {$ref: "#/components/schemas/Touches"}
        commands: {$ref: "#/components/schemas/Touches"}
        actions: {$ref: "#/components/schemas/Touches"}
        related:
          type: array
          items:
            type: object
            required: [id, verdict, shares]
            properties:
              id: {type: string}
              verdict: {$ref: "#/components/schemas/Outcome"}
              host: {type: string}
              user: {type: string}
              timestamp: {type: string, format: date-time}
              shares:
                type: array
                items: {type: object, properties: {kind: {type: string}, value: {type: string}, acted: {type: boolean}}}
        gaps: {$ref: "#/components/schemas/Strings"}
    Readiness:
      type: object
      required: [store, index, temporal]
      properties: {store: {type: boolean}, index: {type: boolean}, temporal: {type: boolean}}
    Enrolled:
      type: object
      required: [host_id, name, token, key]
      properties:
        host_id: {type: string}
        name: {type: string}
        token: {type: string}
        key: {type: string, contentEncoding: base64, description: Keys the fingerprints of secrets across the fleet.}
    Report:
      type: object
      properties:
        version: {type: string}
        os: {type: string}
        redactor: {type: string, description: The digest of its redaction rules.}
        rules: {type: string, description: The ETag of the rules that it holds.}
        files: {type: integer, description: Transcripts that it follows.}
        spooled: {type: integer, description: Sessions that wait to be sent.}
        rejected: {type: integer, description: Sessions that the server would not take.}
        problem: {type: string}
    Host:
      allOf: [{$ref: "#/components/schemas/Report"}]
      required: [id, name, state, token_id, enrolled]
      properties:
        id: {type: string}
        name: {type: string}
        state: {enum: [silent, behind, reporting, revoked]}
        token_id: {type: string}
        enrolled: {type: string, format: date-time}
        last_contact: {type: string, format: date-time}
    Token:
      type: object
      required: [id, name, role, created]
      properties:
        id: {type: string}
        name: {type: string}
        role: {enum: [ingest, read, admin]}
        host_id: {type: string, description: Set on the token of an enrolled host.}
        created: {type: string, format: date-time}
        expires: {type: string, format: date-time}
        revoked: {type: string, format: date-time}
    Condemned:
      type: object
      required: [format, servers]
      properties:
        format: {type: integer}
        servers:
          type: array
          items:
            type: object
            required: [server, digest, reason, at]
            properties:
              server: {type: string}
              digest: {type: string}
              technique: {type: string}
              reason: {type: string}
              at: {type: string, format: date-time}
    Snapshot:
      type: object
      required: [files]
      properties:
        format: {type: integer}
        server: {type: string}
        entry: {type: string}
        files:
          type: array
          items:
            type: object
            required: [path, content]
            properties:
              path: {type: string}
              content: {type: string}
              imports: {type: array, items: {type: string}}
        gaps: {type: array, items: {$ref: "#/components/schemas/Gap"}}
    Reanalysis:
      type: object
      required: [state, total, done, failed]
      properties:
        id: {type: string}
        state: {type: string, examples: [not_started, running, completed, canceled, failed]}
        total: {type: integer}
        done: {type: integer, description: It moves in steps of 500.}
        failed: {type: integer, description: "Of those done, how many got no new verdict."}
    Decisions:
      type: object
      required: [decisions]
      properties:
        decisions:
          type: array
          items:
            type: object
            required: [id, ts, record]
            properties:
              id: {type: string}
              kind: {type: string, examples: [guard.decision, guard.permit, guard.pause]}
              ts: {type: string, format: date-time}
              host: {type: string, readOnly: true}
              host_id: {type: string, readOnly: true}
              seq: {type: integer, description: Its place in the host's ledger.}
              entry_hash: {type: string}
              record: {type: object, description: The ledger entry's record.}
    Gap:
      type: object
      required: [reason]
      properties: {reason: {type: string}, line: {type: integer}, bytes: {type: integer}}
    Server:
      type: object
      required: [name]
      properties:
        name: {type: string}
        digest: {$ref: "#/components/schemas/Digest"}
        missing: {type: string, description: Why there is no snapshot.}
        modified: {type: string, format: date-time}
    AgentEvent:
      type: object
      description: One agent thread, as 'aidr dredge --json' prints it. It needs an id, a session_id or a path.
      required: [source, messages]
      properties:
        format: {type: integer}
        id: {type: string}
        session_id: {type: string}
        thread: {type: string}
        source: {type: string}
        path: {type: string}
        line: {type: integer}
        timestamp: {type: string, format: date-time}
        host: {type: string}
        user: {type: string}
        cwd: {type: string}
        parent_id: {type: string, description: The id that the parent was sent with.}
        parent_seq: {type: integer}
        mirrored: {type: boolean}
        declared_servers: {type: array, maxItems: 500, items: {$ref: "#/components/schemas/Server"}}
        messages: {type: array, items: {$ref: "#/components/schemas/Message"}}
        gaps: {type: array, items: {$ref: "#/components/schemas/Gap"}}
    Message:
      type: object
      required: [message_type]
      properties:
        seq: {type: integer, description: "Its position, from 1."}
        role: {type: string}
        message_type: {enum: [user_prompt, agent_response, reasoning, tool_calling, tool_result, system, delegation]}
        content: {type: string}
        timestamp: {type: string, format: date-time}
        call_id: {type: string}
        origin: {type: string, examples: [file, server, output, summary]}
        tool_calls:
          type: array
          items:
            type: object
            required: [tool_name]
            properties:
              tool_name: {type: string}
              server_name: {type: string}
              arguments: {}
              call_id: {type: string}
              status: {type: string, examples: [success, error, denied, unknown]}
              result_seq: {type: integer}
    Ruling:
      type: object
      required: [id, decision, by, reason, at]
      properties:
        id: {type: string}
        event_id: {type: string}
        revision: {type: integer}
        decision: {enum: [confirm, dismiss]}
        findings: {type: array, items: {type: string}}
        by: {type: string}
        reason: {type: string}
        at: {type: string, format: date-time}
        allowance: {type: object, description: A proposal for the config.}
    Finding:
      type: object
      required: [id, rule_id, kind, severity]
      properties:
        id: {type: string}
        rule_id: {type: string}
        kind: {enum: [chain, signal, policy, note]}
        severity: {enum: [info, low, medium, high, critical]}
        technique: {type: string}
        citations: {type: [array, "null"], items: {type: object}}
        dismissed: {type: boolean}
    Verdict:
      type: object
      description: The same as a row of 'aidr list --json'.
      required: [id, session_id, source, host, revision, judged_at, verdict, method, explanation]
      properties:
        id: {type: string}
        session_id: {type: string}
        parent_id: {type: string}
        source: {type: string}
        path: {type: string}
        host: {type: string}
        user: {type: string}
        cwd: {type: string}
        timestamp: {type: string, format: date-time}
        title: {type: string}
        messages: {type: integer}
        servers: {type: array, items: {$ref: "#/components/schemas/Server"}}
        revision: {type: integer}
        judged_at: {type: string, format: date-time}
        verdict: {$ref: "#/components/schemas/Outcome"}
        judged: {$ref: "#/components/schemas/Outcome", description: "The verdict before rulings, when they changed it."}
        confidence: {type: number}
        method: {enum: [evidence, sifter, inspector]}
        technique: {type: string}
        tactic: {type: string}
        explanation: {type: string}
        findings: {type: [array, "null"], items: {$ref: "#/components/schemas/Finding"}}
        gaps: {type: [array, "null"], items: {$ref: "#/components/schemas/Gap"}}
        failure: {type: string, description: Why a model gave no usable answer.}
        ruling: {$ref: "#/components/schemas/Ruling"}
        model: {type: string}
        tokens: {type: object, properties: {input: {type: integer}, output: {type: integer}}}
        cost: {type: number}
        latency_ms: {type: integer}
        workflow_id: {type: string}
        run_id: {type: string}
