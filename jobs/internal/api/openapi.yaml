openapi: 3.1.0
info:
  title: placegate
  version: "1"
  description: >-
    Answers from the live release of one market, which the header Placegate-Release names. Nothing that may not be
    redistributed is in an answer. Later versions may add routes, parameters and properties.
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

  /check:
    post:
      operationId: check
      summary: Check that listings are where they claim to be
      description: Nothing is stored. Only the nightly feed is queued for review.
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

components:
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
