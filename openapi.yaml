openapi: 3.0.3
info:
  title: Heapside
  version: 0.1.0
  description: |
    An HTTP diagnostics sidecar inside the JVM that it inspects.

    Each operation names the weakest token that it accepts: the admin token does all that the read
    token does, and the read token all that the metrics token does. Every error is an RFC 9457
    problem whose `detail` names the cause and the remedy. An unknown or repeated query parameter
    is a 400.
servers:
  - url: http://127.0.0.1:7420

paths:
  /health/live:
    get:
      operationId: getLiveness
      summary: Whether the JVM is alive
      security: []
      responses:
        "200":
          description: The JVM is alive.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
        default:
          $ref: "#/components/responses/Problem"

  /openapi.yaml:
    get:
      operationId: getSpecification
      summary: This document
      security: []
      responses:
        "200":
          description: The OpenAPI description of this version.
          content:
            application/yaml:
              schema:
                type: string
        default:
          $ref: "#/components/responses/Problem"

components:
  securitySchemes:
    metricsToken:
      type: http
      scheme: bearer
      description: Numbers only. From the option `metricsTokenFile`.
    readToken:
      type: http
      scheme: bearer
      description: Reads the heap. From `tokenFile` or `HEAPSIDE_TOKEN`, or else generated.
    adminToken:
      type: http
      scheme: bearer
      description: Writes, calls, collections and masked values. From `adminTokenFile` only.

  responses:
    Problem:
      description: The request was not served.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"

  schemas:
    Duration:
      type: string
      description: A number and one of the units ms, s, m and h.
      example: 500ms

    Health:
      type: object
      required: [status]
      properties:
        status:
          type: string
          enum: [UP, DOWN]

    Problem:
      type: object
      required: [title, status, detail]
      additionalProperties: true
      properties:
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
          description: The cause and the remedy.
        parameter:
          type: string
          description: The parameter at fault.
        retryAfterSeconds:
          type: integer
          description: The same as the Retry-After header.
