openapi: 3.1.0
info:
  title: placegate
  version: "1"
  description: >-
    Answers from the live release of one market, which the header Placegate-Release names. No answer shows a value
    that may not be redistributed. Later versions may add routes, parameters and properties.
security:
  - {}
  - token: []

paths:
  /resolve:
    get:
      operationId: resolve
      summary: Find the places that a text may mean
      parameters:
        - name: q
          in: query
          required: true
          description: A name in any spelling, or an entity id, source id or slug. At most 512 bytes.
          schema: {type: string}
          example: harbour
        - name: surface
          in: query
          description: The page that the query comes from.
          schema: {type: string, enum: [rent, buy, new-projects]}
        - name: type
          in: query
          description: The only types wanted.
          schema: {type: array, items: {$ref: "#/components/schemas/Type"}}
        - name: within
          in: query
          description: Only what lies in the place with this entity id, source id or slug.
          schema: {type: string}
        - name: limit
          in: query
          description: The most candidates wanted.
          schema: {type: integer, minimum: 1, maximum: 100, default: 10}
        - name: whole
          in: query
          description: Do not read the last word as the start of a longer one.
          schema: {type: boolean, default: false}
        - name: widen
          in: query
          description: Add the best candidate's descendants and neighbours.
          schema: {type: boolean, default: false}
      responses:
        "200":
          description: The candidates, best first. There are none for a text that is like no name.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Resolution"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "503": {$ref: "#/components/responses/TimedOut"}

  /find:
    get:
      operationId: find
      summary: Find places by what a person wants of them
      description: Nothing is remembered. To go on with a conversation, send every message again, with the new one last.
      parameters:
        - name: q
          in: query
          required: true
          description: The person's messages, oldest first. Up to 50, of 1,000 bytes each.
          schema: {type: array, items: {type: string}}
          example: a cafe with wifi
        - name: now
          in: query
          schema: {$ref: "#/components/schemas/Now"}
        - {$ref: "#/components/parameters/Limit"}
      responses: &findResponses
        "200":
          description: The reply to the last message.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Reply"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "413": {$ref: "#/components/responses/BadRequest"}
        "503": {$ref: "#/components/responses/TimedOut"}
    post:
      operationId: findByBody
      summary: The same, with the conversation in the body
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Conversation"}
            example: {messages: [somewhere for coffee, in Old Harbour], now: "2026-07-08T21:30"}
      responses: *findResponses

  /place:
    get:
      operationId: place
      summary: Give one place's accepted facts, each with its source
      parameters:
        - name: id
          in: query
          required: true
          description: An entity id, a source id or a slug. A merged id leads to its heir.
          schema: {type: string}
          example: node/1
      responses:
        "200":
          description: The place.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Place"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "404": {$ref: "#/components/responses/NotFound"}
        "503": {$ref: "#/components/responses/TimedOut"}

  /blocks:
    get:
      operationId: searchBlocks
      summary: Search the blocks of the published notes
      parameters:
        - name: q
          in: query
          required: true
          description: Words that must each be in the block, or in its note's title, topics, summary or publisher. At most 512 bytes.
          schema: {type: string}
          example: wifi
        - name: mode
          in: query
          description: The only mode wanted.
          schema: {$ref: "#/components/schemas/Mode"}
        - name: origin
          in: query
          description: The only kind of origin wanted.
          schema: {$ref: "#/components/schemas/OriginKind"}
        - {$ref: "#/components/parameters/Limit"}
      responses:
        "200":
          description: The hits, best first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Blocks"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "503": {$ref: "#/components/responses/TimedOut"}

  /validate:
    post:
      operationId: validateNote
      summary: Check a note against agent-publication/0.1
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object}
            example: {protocol: agent-publication/0.1, contentId: cafes, revision: 2, action: retract}
      responses:
        "200":
          description: The verdict, for a valid document or for any other body.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Validation"}
        "413": {$ref: "#/components/responses/BadRequest"}
        "503": {$ref: "#/components/responses/TimedOut"}

  /check:
    post:
      operationId: check
      summary: Check that listings are where they claim to be
      description: >-
        Nothing is stored. Only the nightly feed is queued for review. The region and the reasons rest on every source and on the
        lister's record. The ids, the message, the terms and the score show nothing of a restricted source or of that record.
      requestBody:
        required: true
        description: One listing, or up to 1,000, in at most 256 KiB.
        content:
          application/json:
            schema:
              oneOf:
                - {$ref: "#/components/schemas/Listing"}
                - {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/Listing"}}
            example: {id: "1", location: Old Harbour, building: Custom House, unit_type: flat, bedrooms: 2 BR}
      responses:
        "200":
          description: A result for an object, or one for each item of an array, in order. An item that cannot be read is rejected.
          content:
            application/json:
              schema:
                oneOf:
                  - {$ref: "#/components/schemas/CheckedListing"}
                  - {type: array, items: {$ref: "#/components/schemas/CheckedListing"}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "413": {$ref: "#/components/responses/BadRequest"}
        "503": {$ref: "#/components/responses/TimedOut"}

  /health:
    get:
      operationId: health
      summary: Name the release that is being served
      responses:
        "200":
          description: The server is answering.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}

  /openapi.json:
    get:
      operationId: openapi
      summary: Describe the routes
      responses:
        "200":
          description: This document.
          content:
            application/json:
              schema: {type: object}

  /:
    get:
      operationId: home
      tags: [site]
      summary: The site's home page
      description: Every public file in the release's site/ is served at its own path, with an ETag. A folder gives its index.html.
      responses:
        "200":
          description: The page.
          content:
            text/html: {}

  /places/{file}:
    get:
      operationId: placePage
      tags: [site]
      summary: A location page, or the same as JSON
      parameters:
        - {name: file, in: path, required: true, description: "An entity id, and .html or .json.", schema: {type: string}}
      responses: &fileResponses
        "200":
          description: The file.
          content:
            text/html: {}
            application/json: {}
        "404": {$ref: "#/components/responses/NotFound"}

  /notes/{file}:
    get:
      operationId: notePage
      tags: [site]
      summary: A note in the reader, or as an agent-publication/0.1 document
      parameters:
        - {name: file, in: path, required: true, description: "A content id, and .html or .json.", schema: {type: string}}
      responses: *fileResponses

components:
  parameters:
    Limit:
      name: limit
      in: query
      description: The most results wanted.
      schema: {type: integer, minimum: 1, maximum: 100, default: 10}

  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed if the server was started with PLACEGATE_TOKEN. A request without it gets 401, in plain text.

  responses:
    BadRequest:
      description: The request is malformed or over a limit.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NotFound:
      description: There is no such thing, or it may not be redistributed. A browser that asks for a missing file gets a page.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    TimedOut:
      description: The answer took over 10 seconds.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}

  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error: {type: string, description: "What is wrong, in words."}
    Health:
      type: object
      required: [release, as_of]
      properties:
        release: {type: string}
        as_of: {type: string, format: date}
    Listing:
      type: object
      description: Any property may be missing. The spellings of a table's columns are recognised too, and other properties are ignored.
      properties:
        id: {type: [string, number]}
        location: {type: string, description: "The claimed community: a name, an entity id or a source id."}
        building: {type: string, description: "A name, an entity id or a source id."}
        entrance_id: {type: string, description: "An official number of a door, such as Makani's."}
        registry_id: {type: string, description: The number of a registered transaction.}
        lat: {type: [number, string, "null"]}
        lon: {type: [number, string, "null"]}
        unit_type: {type: string, examples: [Flat, Villa]}
        bedrooms: {type: [number, string, "null"], examples: [3, 3 B/R, Studio]}
        size_m2: {type: [number, string, "null"]}
        lister: {type: string}
    CheckedListing:
      type: object
      required: [id, region, score, reasons, message, verdict_id, terms]
      properties:
        id: {type: string}
        region: {type: string, enum: [accept, review, reject]}
        score: {type: number, minimum: 0, maximum: 1}
        reasons: {type: array, items: {type: string}, description: "Stable codes, the gravest first. Later versions may add codes."}
        message: {type: string, description: What to tell the lister. It is plain text and quotes the listing.}
        entity_id: {type: string, description: "The building that it is anchored to, or with none, the place that it claims."}
        suggested_id: {type: string, description: The likely right place.}
        claimed_id: {type: string, description: The place that its location names.}
        anchor: {type: string, enum: [building, entrance, registry]}
        lister: {type: string}
        lon: {type: number}
        lat: {type: number}
        unit_type: {type: string}
        bedrooms: {type: integer}
        size_m2: {type: number}
        verdict_id: {type: string}
        terms:
          type: array
          description: What adds up to the score, in bits of log odds.
          items:
            type: object
            required: [name, level, weight]
            properties:
              name: {type: string}
              level: {type: string}
              weight: {type: number}
    Type:
      type: string
      enum: [area, community, development, building, developer, poi]
    Resolution:
      type: object
      required: [query, candidates]
      properties:
        query: {type: string}
        candidates: {type: array, items: {$ref: "#/components/schemas/Candidate"}}
    Candidate:
      type: object
      required: [id, source_ids, type, name, score, match, reason, matched_by, ancestry]
      properties:
        id: {type: string, description: The entity id.}
        source_ids: {type: array, items: {type: string}, description: The entity's source records.}
        type: {$ref: "#/components/schemas/Type"}
        name: {type: string}
        score: {type: number, minimum: 0, maximum: 1, description: Orders the candidates. It is not a probability.}
        match: {type: number, minimum: 0, maximum: 1, description: "How well the name matches, apart from popularity and the surface."}
        reason: {type: string, description: "Why it is a candidate, in words."}
        matched_by: {type: string, enum: [id, exact, words, spelling, translation, transliteration, prefix, initials]}
        matched_name: {type: string, description: The one of its names that the query is like.}
        level: {type: string, description: "The market's word for an area or a community, such as emirate."}
        category: {type: string, description: "The source's word for it, such as cafe."}
        lon: {type: number}
        lat: {type: number}
        ancestry: {type: array, items: {$ref: "#/components/schemas/Relative"}, description: "Its parent, that one's parent, and so on."}
        descendants: {type: array, items: {$ref: "#/components/schemas/Relative"}, description: "The nearest 1,000 named ones."}
        more_descendants: {type: boolean}
        neighbours: {type: array, items: {$ref: "#/components/schemas/Relative"}}
    Relative:
      type: object
      required: [id, type, name]
      properties:
        id: {type: string}
        type: {$ref: "#/components/schemas/Type"}
        name: {type: string}

    Now:
      type: string
      description: The time on the market's clocks, which "now" and "tomorrow" count from. By default, the server's.
      examples: ["2026-07-08T21:30"]
    Conversation:
      type: object
      required: [messages]
      additionalProperties: false
      properties:
        messages: {type: array, minItems: 1, maxItems: 50, items: {type: string}, description: "Oldest first, of up to 1,000 bytes each."}
        now: {$ref: "#/components/schemas/Now"}
        limit: {type: integer, minimum: 1, maximum: 100, default: 10}
    Reply:
      type: object
      required: [wishes, mode, matches, results]
      properties:
        wishes: {type: array, items: {$ref: "#/components/schemas/Wish"}, description: What is understood to be wanted by now.}
        mode: {type: string, enum: [browsing, deciding]}
        matches: {type: integer, description: The places that are known to meet every wish.}
        results: {type: array, items: {$ref: "#/components/schemas/Result"}, description: "Best first, and filled with the closest fits."}
        question: {$ref: "#/components/schemas/Question"}
        remarks: {type: array, items: {type: string}, description: "What could not be understood or checked, or the answer to thanks."}
    Wish:
      type: object
      required: [slot, text]
      properties:
        slot: {type: string, examples: [kind, area, near, cuisine, feature, open, words]}
        text: {type: string}
        negated: {type: boolean}
    Fit:
      type: string
      enum: ["yes", unknown, "no"]
    Result:
      type: object
      required: [id, name, score, fit, why]
      properties:
        id: {type: string}
        name: {type: string}
        category: {type: string}
        area: {type: string}
        address: {type: string}
        lon: {type: number}
        lat: {type: number}
        score: {type: number, description: "Orders the results of one reply, and means nothing beyond it."}
        fit: {$ref: "#/components/schemas/Fit"}
        why: {type: array, items: {$ref: "#/components/schemas/Reason"}, description: How it stands to each wish.}
    Reason:
      type: object
      required: [slot, fit, text]
      properties:
        slot: {type: string}
        fit: {$ref: "#/components/schemas/Fit"}
        text: {type: string}
        evidence: {type: array, items: {$ref: "#/components/schemas/Evidence"}}
    Question:
      type: object
      description: What would best split the places that remain. There is none when no answer would help.
      required: [slot, text]
      properties:
        slot: {type: string, description: "That of a wish, or any for an open question."}
        text: {type: string}
        value: {type: string, description: "The one feature that is asked about, if the answer may be yes or no."}
        options: {type: array, items: {type: string}, description: The likeliest answers.}

    Mode:
      type: string
      enum: [fact, analysis, opinion, fiction]
    OriginKind:
      type: string
      enum: [web, official, user_material, original]
    Origin:
      type: object
      required: [kind, statement]
      properties:
        kind: {$ref: "#/components/schemas/OriginKind"}
        statement: {type: string, description: "Where the material is from, to show as a credit."}
        represented_entity: {type: string, description: The party that an official note speaks for.}
    Evidence:
      type: object
      required: [source_id]
      properties:
        source_id: {type: string}
        url: {type: string}
        snippet: {type: string}
        licence: {type: string}
    Place:
      type: object
      required: [id, type, ancestry, neighbours, facts, mode, evidence, origin]
      properties:
        id: {type: string}
        type: {$ref: "#/components/schemas/Type"}
        name: {type: string}
        level: {type: string}
        category: {type: string}
        lon: {type: number}
        lat: {type: number}
        announced: {type: boolean, description: "Only documents tell of it, and no map or table yet."}
        page: {type: string, description: "The path of its page in the site, if it has one."}
        ancestry: {type: array, items: {$ref: "#/components/schemas/Relative"}}
        neighbours: {type: array, items: {$ref: "#/components/schemas/Relative"}}
        facts: {type: array, items: {$ref: "#/components/schemas/Fact"}}
        mode: {$ref: "#/components/schemas/Mode"}
        evidence: {type: array, items: {$ref: "#/components/schemas/Evidence"}, description: Its source records.}
        origin: {$ref: "#/components/schemas/Origin"}
    Fact:
      type: object
      required: [field, value, mode, evidence, origin]
      properties:
        field: {type: string, examples: [name, alias, former_name, opening_hours, feature]}
        value: {type: string}
        language: {type: string}
        since: {type: string, format: date, description: When the field took this value.}
        mode: {$ref: "#/components/schemas/Mode"}
        evidence: {type: array, items: {$ref: "#/components/schemas/Evidence"}}
        origin: {$ref: "#/components/schemas/Origin"}

    Blocks:
      type: object
      required: [query, hits]
      properties:
        query: {type: string}
        hits: {type: array, items: {$ref: "#/components/schemas/Block"}}
    Block:
      type: object
      required: [note, block_id, type, mode, evidence, score]
      properties:
        note: {$ref: "#/components/schemas/Note"}
        block_id: {type: string}
        type: {type: string, enum: [text, quote, table, chart, media]}
        mode: {$ref: "#/components/schemas/Mode"}
        text: {type: string}
        columns: {type: array, items: {type: string}}
        rows: {type: array, items: {type: array, items: {type: string}}, description: "A table's rows that fit the query, or a chart's bars."}
        evidence: {type: array, items: {$ref: "#/components/schemas/Citation"}}
        origin: {$ref: "#/components/schemas/Origin"}
        score: {type: number}
    Note:
      type: object
      required: [content_id, revision, title, publisher, revised_at, path]
      properties:
        content_id: {type: string}
        revision: {type: integer}
        title: {type: string}
        publisher: {type: string}
        revised_at: {type: string, format: date-time}
        path: {type: string, description: That of its document in the site.}
    Citation:
      type: object
      required: [id, url, label]
      properties:
        id: {type: string}
        url: {type: string}
        label: {type: string}
        retrieved_at: {type: string}
        locator: {type: string}
    Validation:
      type: object
      required: [valid, faults]
      properties:
        valid: {type: boolean}
        faults: {type: array, items: {$ref: "#/components/schemas/Fault"}}
    Fault:
      type: object
      required: [code, path, message]
      properties:
        code: {type: string, examples: [INVALID_PUBLICATION, UNSUPPORTED_PROTOCOL]}
        path: {type: string, examples: ["$.blocks[0].text"]}
        message: {type: string}
