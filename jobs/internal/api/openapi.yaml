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
