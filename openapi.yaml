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
      summary: Whether the JVM is free of deadlocks and GC thrashing
      description: Needs no token. With any token, the reply also lists the checks.
      security:
        - {}
        - metricsToken: []
      responses:
        "200":
          $ref: "#/components/responses/Health"
        "503":
          $ref: "#/components/responses/Health"
        default:
          $ref: "#/components/responses/Problem"

  /health/ready:
    get:
      operationId: getReadiness
      summary: Whether it is alive and passes the configured checks
      description: Needs no token. With any token, the reply also lists the checks.
      security:
        - {}
        - metricsToken: []
      responses:
        "200":
          $ref: "#/components/responses/Health"
        "503":
          $ref: "#/components/responses/Health"
        default:
          $ref: "#/components/responses/Problem"

  /metrics:
    get:
      operationId: getMetrics
      summary: Watches, classes, the JVM and Heapside's scans, for Prometheus
      security:
        - metricsToken: []
      responses:
        "200":
          description: The Prometheus text format. docs/monitoring.md lists the metrics.
          content:
            text/plain:
              schema:
                type: string
        default:
          $ref: "#/components/responses/Problem"

  /watches:
    get:
      operationId: getWatches
      summary: Each watch's state and series, and the counts of the chosen classes
      security:
        - metricsToken: []
      responses:
        "200":
          description: Values as of now, from the instances that the last background scan found.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Watches"
        default:
          $ref: "#/components/responses/Problem"

  /jvm:
    get:
      operationId: getJvm
      summary: Version, flags, memory, limits and the scan engine
      security:
        - readToken: []
      responses:
        "200":
          description: The JVM as it is now. Nothing was stopped.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Jvm"
        default:
          $ref: "#/components/responses/Problem"

  /threads:
    get:
      operationId: getThreads
      summary: The application's threads, with stacks, locks and deadlocks
      security:
        - readToken: []
      parameters:
        - name: match
          in: query
          description: Part of a thread's name, in any letter case.
          schema: { type: string }
        - name: state
          in: query
          description: A constant of Thread.State, in any letter case.
          schema: { type: string }
        - $ref: "#/components/parameters/Offset"
        - name: limit
          in: query
          schema: { type: integer, minimum: 0, maximum: 10000, default: 1000 }
        - name: depth
          in: query
          description: Frames for each thread. With 0 no thread is stopped.
          schema: { type: integer, minimum: 0, maximum: 1024, default: 32 }
      responses:
        "200":
          description: Deadlocked threads first, then platform threads, then named and unnamed virtual threads.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Threads"
        default:
          $ref: "#/components/responses/Problem"

  /:
    get:
      operationId: getPage
      summary: The web page
      security: []
      responses:
        "200":
          description: A static file. The page asks for a token, and uses the other routes.
          content:
            text/html:
              schema: { type: string }
        default:
          $ref: "#/components/responses/Problem"

  /page/{file}:
    get:
      operationId: getPageFile
      summary: A script, style sheet or icon of the web page
      security: []
      parameters:
        - name: file
          in: path
          required: true
          schema: { type: string }
      responses:
        "200":
          description: A static file.
          content:
            text/javascript:
              schema: { type: string }
            text/css:
              schema: { type: string }
            image/svg+xml:
              schema: { type: string }
        default:
          $ref: "#/components/responses/Problem"

  /access:
    get:
      operationId: getAccess
      summary: Which token was sent
      security:
        - metricsToken: []
      responses:
        "200":
          description: The token's level.
          content:
            application/json:
              schema:
                title: TokenLevel
                type: object
                required: [access]
                properties:
                  access: { type: string, enum: [metrics, read, admin] }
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

  /heap/instances:
    get:
      operationId: getInstances
      summary: The live instances of a class, filtered, sorted or grouped
      description: >-
        Expressions are CEL over an object's fields. One that suits no instance is a 400, with
        `fields` for an unknown field, or a 403 if it needs masked values. An expired cursor is a 410.
      security:
        - readToken: []
      parameters:
        - name: class
          in: query
          description: A class, interface or array type, in any usual spelling. Required without `cursor`.
          schema: { type: string }
        - $ref: "#/components/parameters/Loader"
        - name: subclasses
          in: query
          description: Whether subclasses and implementers are included.
          schema: { type: boolean, default: true }
        - name: where
          in: query
          description: A condition. It runs before the limit.
          example: owner.name == 'ada' && size(items) > 3
          schema: { type: string, maxLength: 4096 }
        - name: orderBy
          in: query
          description: An expression to sort by. Nulls come last.
          schema: { type: string, maxLength: 4096 }
        - name: order
          in: query
          description: By default `asc`, but `desc` for the counts of `groupBy`.
          schema: { type: string, enum: [asc, desc] }
        - name: fields
          in: query
          description: Up to 50 expressions, with commas between them, to show in place of all fields.
          example: owner.name,size(items)
          schema: { type: string, maxLength: 4096 }
        - name: groupBy
          in: query
          description: An expression. The reply counts the matches by its value.
          schema: { type: string, maxLength: 4096 }
        - name: limit
          in: query
          description: Instances or groups on the page; 0 for the counts alone.
          schema: { type: integer, minimum: 0, maximum: 10000, default: 100 }
        - name: cursor
          in: query
          description: A reply's `nextCursor`. It gives the next page of the same result, with no scan.
          schema: { type: string }
        - $ref: "#/components/parameters/Format"
        - $ref: "#/components/parameters/Depth"
        - $ref: "#/components/parameters/Raw"
        - name: retained
          in: query
          description: Adds `retainedBytes` from a dominator tree, and allows `orderBy=retained`.
          schema: { type: boolean, default: false }
        - $ref: "#/components/parameters/MaxAge"
        - $ref: "#/components/parameters/MaxPause"
        - $ref: "#/components/parameters/Engine"
      responses:
        "200":
          description: The count of all, and summaries of some.
          headers:
            Heapside-Matched:
              description: With a table or CSV, the value of `matched`.
              schema: { type: integer, format: int64 }
            Heapside-Complete:
              description: With a table or CSV, the value of `complete`.
              schema: { type: boolean }
            Heapside-Next-Cursor:
              description: With a table or CSV, the value of `nextCursor`.
              schema: { type: string }
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Instances"
            text/plain:
              schema: { type: string }
            text/csv:
              schema: { type: string }
        default:
          $ref: "#/components/responses/Problem"

  /heap/histogram:
    get:
      operationId: getHistogram
      summary: Live objects and bytes by class
      security:
        - readToken: []
      parameters:
        - $ref: "#/components/parameters/Match"
        - name: limit
          in: query
          schema: { type: integer, minimum: 0, maximum: 1000000, default: 100 }
        - $ref: "#/components/parameters/Format"
        - name: retained
          in: query
          description: Adds `retainedBytes` from a dominator tree.
          schema: { type: boolean, default: false }
        - name: orderBy
          in: query
          schema: { type: string, enum: [bytes, count, retained], default: bytes }
        - name: order
          in: query
          schema: { type: string, enum: [asc, desc], default: desc }
        - $ref: "#/components/parameters/MaxAge"
        - $ref: "#/components/parameters/MaxPause"
        - $ref: "#/components/parameters/Engine"
      responses:
        "200":
          description: The classes, the most bytes first.
          headers:
            Heapside-Matched:
              description: With a table or CSV, the value of `matched`.
              schema: { type: integer, format: int64 }
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Histogram"
            text/plain:
              schema: { type: string }
            text/csv:
              schema: { type: string }
        default:
          $ref: "#/components/responses/Problem"

  /objects/{id}/path:
    get:
      operationId: getPath
      summary: The shortest path from a GC root to an object
      description: >-
        410 if the application no longer holds the object.
      security:
        - readToken: []
      parameters:
        - $ref: "#/components/parameters/ObjectId"
        - name: format
          in: query
          schema: { type: string, enum: [json, text], default: json }
        - $ref: "#/components/parameters/MaxAge"
        - $ref: "#/components/parameters/MaxPause"
        - $ref: "#/components/parameters/Engine"
      responses:
        "200":
          description: The path.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ObjectPath"
            text/plain:
              schema: { type: string }
        default:
          $ref: "#/components/responses/Problem"

  /objects/{id}/referrers:
    get:
      operationId: getReferrers
      summary: The objects and roots that hold an object
      description: >-
        410 if the application no longer holds the object.
      security:
        - readToken: []
      parameters:
        - $ref: "#/components/parameters/ObjectId"
        - $ref: "#/components/parameters/Offset"
        - name: limit
          in: query
          schema: { type: integer, minimum: 0, maximum: 10000, default: 100 }
        - $ref: "#/components/parameters/MaxAge"
        - $ref: "#/components/parameters/MaxPause"
        - $ref: "#/components/parameters/Engine"
      responses:
        "200":
          description: The referrers.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Referrers"
        default:
          $ref: "#/components/responses/Problem"

  /objects/{id}/retained:
    get:
      operationId: getRetained
      summary: What would be freed with an object
      description: >-
        410 if the application no longer holds the object.
      security:
        - readToken: []
      parameters:
        - $ref: "#/components/parameters/ObjectId"
        - name: limit
          in: query
          description: How many classes to list.
          schema: { type: integer, minimum: 0, maximum: 10000, default: 20 }
        - $ref: "#/components/parameters/MaxAge"
        - $ref: "#/components/parameters/MaxPause"
        - $ref: "#/components/parameters/Engine"
      responses:
        "200":
          description: Its retained set.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Retained"
        default:
          $ref: "#/components/responses/Problem"

  /heap/paths:
    get:
      operationId: getPaths
      summary: The paths to all instances of a class, merged
      security:
        - readToken: []
      parameters:
        - name: class
          in: query
          required: true
          schema: { type: string }
        - $ref: "#/components/parameters/Loader"
        - name: subclasses
          in: query
          description: Whether subclasses and implementers are included.
          schema: { type: boolean, default: true }
        - name: limit
          in: query
          schema: { type: integer, minimum: 0, maximum: 100, default: 10 }
        - $ref: "#/components/parameters/MaxAge"
        - $ref: "#/components/parameters/MaxPause"
        - $ref: "#/components/parameters/Engine"
      responses:
        "200":
          description: The groups of paths, the most instances first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MergedPaths"
        default:
          $ref: "#/components/responses/Problem"

  /heap/dominators:
    get:
      operationId: getDominators
      summary: One level of the dominator tree
      security:
        - readToken: []
      parameters:
        - name: node
          in: query
          description: Whose children to list, by an object's id or by a `node` from a reply. The latter always reuses that reply's analysis, and is a 410 once that is gone. By default the top level.
          schema: { type: string }
        - name: groupBy
          in: query
          schema: { type: string, enum: [none, class], default: none }
        - name: class
          in: query
          description: Only the children of this class.
          schema: { type: string }
        - $ref: "#/components/parameters/Loader"
        - name: subclasses
          in: query
          description: Whether subclasses and implementers are included.
          schema: { type: boolean, default: true }
        - name: limit
          in: query
          schema: { type: integer, minimum: 0, maximum: 10000, default: 20 }
        - $ref: "#/components/parameters/MaxAge"
        - $ref: "#/components/parameters/MaxPause"
        - $ref: "#/components/parameters/Engine"
      responses:
        "200":
          description: The children, the largest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dominators"
        default:
          $ref: "#/components/responses/Problem"

  /heap/suspects:
    get:
      operationId: getSuspects
      summary: The few places that hold most of the heap
      security:
        - readToken: []
      parameters:
        - name: limit
          in: query
          schema: { type: integer, minimum: 0, maximum: 100, default: 10 }
        - $ref: "#/components/parameters/MaxAge"
        - $ref: "#/components/parameters/MaxPause"
        - $ref: "#/components/parameters/Engine"
      responses:
        "200":
          description: The suspects, the largest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Suspects"
        default:
          $ref: "#/components/responses/Problem"

  /heap/waste:
    get:
      operationId: getWaste
      summary: Duplicate strings, empty and sparse collections, and oversized arrays
      security:
        - readToken: []
      parameters:
        - name: limit
          in: query
          description: For each list.
          schema: { type: integer, minimum: 0, maximum: 1000, default: 10 }
        - $ref: "#/components/parameters/MaxAge"
        - $ref: "#/components/parameters/MaxPause"
        - $ref: "#/components/parameters/Engine"
      responses:
        "200":
          description: The bytes to gain.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Waste"
        default:
          $ref: "#/components/responses/Problem"

  /heap/baselines:
    post:
      operationId: takeBaseline
      summary: Notes the live objects by class and holder, for /heap/growth
      security:
        - readToken: []
      parameters:
        - $ref: "#/components/parameters/MaxAge"
        - $ref: "#/components/parameters/MaxPause"
        - $ref: "#/components/parameters/Engine"
      responses:
        "200":
          description: The baseline.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NewBaseline"
        default:
          $ref: "#/components/responses/Problem"
    get:
      operationId: listBaselines
      summary: The last 8 baselines
      security:
        - readToken: []
      responses:
        "200":
          description: The newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Baselines"
        default:
          $ref: "#/components/responses/Problem"

  /heap/growth:
    get:
      operationId: getGrowth
      summary: Which classes grew since a baseline, and under which holder
      security:
        - readToken: []
      parameters:
        - name: since
          in: query
          required: true
          description: A baseline's id, or `latest`.
          schema: { type: string }
        - name: limit
          in: query
          schema: { type: integer, minimum: 0, maximum: 10000, default: 20 }
        - $ref: "#/components/parameters/MaxAge"
        - $ref: "#/components/parameters/MaxPause"
        - $ref: "#/components/parameters/Engine"
      responses:
        "200":
          description: The classes that grew, the most bytes first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Growth"
        default:
          $ref: "#/components/responses/Problem"

  /heap/scans:
    get:
      operationId: getScans
      summary: The running scan's progress, and recent scans' costs
      security:
        - readToken: []
      responses:
        "200":
          description: The scans.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Scans"
        default:
          $ref: "#/components/responses/Problem"

  /objects/{id}:
    get:
      operationId: getObject
      summary: The summary of one object, or of what a path from it leads to
      description: >-
        404 for an id that this run never issued or a path that leads nowhere; 410 once the object
        is collected or its id has lapsed.
      security:
        - readToken: []
      parameters:
        - $ref: "#/components/parameters/ObjectId"
        - name: path
          in: query
          description: Fields, indexes and map keys.
          example: cart.items[3].sku
          schema: { type: string, maxLength: 4096 }
        - $ref: "#/components/parameters/Depth"
        - $ref: "#/components/parameters/Raw"
        - $ref: "#/components/parameters/Offset"
        - name: limit
          in: query
          description: Elements, entries or characters. By default 100, or 10,000 characters.
          schema: { type: integer, minimum: 0, maximum: 100000 }
      responses:
        "200":
          description: The summary.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Summary"
        default:
          $ref: "#/components/responses/Problem"

  /objects/{id}/invoke:
    post:
      operationId: invokeMethod
      summary: Call a method of an object
      description: >-
        400 if the arguments fit no overload, 409 with `candidates` if they fit several, 422 with
        `exception` if the code throws, and 504 after the time-out.
      security:
        - adminToken: []
      parameters:
        - $ref: "#/components/parameters/ObjectId"
        - $ref: "#/components/parameters/Timeout"
        - $ref: "#/components/parameters/ResultTtl"
        - $ref: "#/components/parameters/Depth"
        - $ref: "#/components/parameters/Raw"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Invocation" }
      responses:
        "200":
          description: The method returned.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CallResult" }
        default:
          $ref: "#/components/responses/Problem"

  /classes/{name}/invoke:
    post:
      operationId: invokeStaticMethod
      summary: Call a static method
      description: >-
        400 if the arguments fit no overload, 409 with `candidates` if they fit several, 422 with
        `exception` if the code throws, and 504 after the time-out.
      security:
        - adminToken: []
      parameters:
        - $ref: "#/components/parameters/ClassName"
        - $ref: "#/components/parameters/Loader"
        - $ref: "#/components/parameters/Timeout"
        - $ref: "#/components/parameters/ResultTtl"
        - $ref: "#/components/parameters/Depth"
        - $ref: "#/components/parameters/Raw"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Invocation" }
      responses:
        "200":
          description: The method returned.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CallResult" }
        default:
          $ref: "#/components/responses/Problem"

  /classes/{name}/new:
    post:
      operationId: construct
      summary: Construct an object
      description: >-
        400 if the arguments fit no overload, 409 with `candidates` if they fit several, 422 with
        `exception` if the code throws, and 504 after the time-out.
      security:
        - adminToken: []
      parameters:
        - $ref: "#/components/parameters/ClassName"
        - $ref: "#/components/parameters/Loader"
        - $ref: "#/components/parameters/Timeout"
        - $ref: "#/components/parameters/ResultTtl"
        - $ref: "#/components/parameters/Depth"
        - $ref: "#/components/parameters/Raw"
      requestBody:
        required: false
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Construction" }
      responses:
        "200":
          description: The new object's summary.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CallResult" }
        default:
          $ref: "#/components/responses/Problem"

  /objects/{id}/fields/{field}:
    put:
      operationId: writeField
      summary: Write a field of an object
      description: >-
        400 for a value of the wrong type, and for a field that the JVM treats as a constant.
      security:
        - adminToken: []
      parameters:
        - $ref: "#/components/parameters/ObjectId"
        - $ref: "#/components/parameters/FieldName"
        - $ref: "#/components/parameters/Timeout"
        - $ref: "#/components/parameters/ResultTtl"
        - $ref: "#/components/parameters/Depth"
        - $ref: "#/components/parameters/Raw"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Write" }
      responses:
        "200":
          description: The field is written.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/WriteResult" }
        default:
          $ref: "#/components/responses/Problem"

  /classes/{name}/fields/{field}:
    put:
      operationId: writeStaticField
      summary: Write a static field
      description: >-
        400 for a value of the wrong type, and for a field that the JVM treats as a constant.
      security:
        - adminToken: []
      parameters:
        - $ref: "#/components/parameters/ClassName"
        - $ref: "#/components/parameters/Loader"
        - $ref: "#/components/parameters/FieldName"
        - $ref: "#/components/parameters/Timeout"
        - $ref: "#/components/parameters/ResultTtl"
        - $ref: "#/components/parameters/Depth"
        - $ref: "#/components/parameters/Raw"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Write" }
      responses:
        "200":
          description: The field is written.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/WriteResult" }
        default:
          $ref: "#/components/responses/Problem"

  /objects/{id}/pin:
    put:
      operationId: pin
      summary: Keep an object and its id alive for a time
      security:
        - adminToken: []
      parameters:
        - $ref: "#/components/parameters/ObjectId"
        - name: ttl
          in: query
          description: For how long. By default 10m, and at most 24h.
          schema: { $ref: "#/components/schemas/Duration" }
      responses:
        "200":
          description: The object is pinned.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Pin" }
        default:
          $ref: "#/components/responses/Problem"
    delete:
      operationId: unpin
      summary: Stop holding an object, as a pin or as a result
      security:
        - adminToken: []
      parameters:
        - $ref: "#/components/parameters/ObjectId"
      responses:
        "200":
          description: Heapside no longer holds the object.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Pin" }
        default:
          $ref: "#/components/responses/Problem"

  /heap/gc:
    post:
      operationId: collectGarbage
      summary: Run a full collection
      description: >-
        With most collectors this stops the application until it ends, whatever `maxPause` says.
      security:
        - adminToken: []
      responses:
        "200":
          description: The collection has ended.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/GcResult" }
        default:
          $ref: "#/components/responses/Problem"

  /native/methods:
    get:
      operationId: getNativeMethods
      summary: A class's native methods, and the functions that they are bound to
      security:
        - readToken: []
      parameters:
        - name: class
          in: query
          required: true
          schema: { type: string, maxLength: 1000 }
        - $ref: "#/components/parameters/Loader"
      responses:
        "200":
          description: The methods that every class of that name declares.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/NativeMethods" }
        default:
          $ref: "#/components/responses/Problem"

  /native/libraries:
    get:
      operationId: getNativeLibraries
      summary: The shared libraries in the process
      security:
        - readToken: []
      responses:
        "200":
          description: In the order of loading.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/NativeLibraries" }
        default:
          $ref: "#/components/responses/Problem"

  /native/references:
    get:
      operationId: getNativeReferences
      summary: JNI global references, by the class of their objects
      description: >-
        Stops the application for a walk of the roots. There is no snapshot engine for it.
      security:
        - readToken: []
      parameters:
        - $ref: "#/components/parameters/Match"
        - name: limit
          in: query
          schema: { type: integer, minimum: 0, maximum: 1000000, default: 100 }
        - $ref: "#/components/parameters/MaxAge"
        - $ref: "#/components/parameters/MaxPause"
        - $ref: "#/components/parameters/Engine"
      responses:
        "200":
          description: The classes with the most references first.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/NativeReferences" }
        default:
          $ref: "#/components/responses/Problem"

  /classes:
    get:
      operationId: listClasses
      summary: The loaded classes, by name
      security:
        - readToken: []
      parameters:
        - $ref: "#/components/parameters/Match"
        - $ref: "#/components/parameters/Loader"
        - $ref: "#/components/parameters/Offset"
        - name: limit
          in: query
          schema: { type: integer, minimum: 0, maximum: 100000, default: 100 }
      responses:
        "200":
          description: The classes, without their members.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Classes"
        default:
          $ref: "#/components/responses/Problem"

  /classes/{name}:
    get:
      operationId: describeClass
      summary: The members and static values of every loaded class of one name
      description: >-
        Loads and initializes nothing. 404 with `suggestions` for an unknown name; 409 with
        `candidates` for a name that fits several.
      security:
        - readToken: []
      parameters:
        - $ref: "#/components/parameters/ClassName"
        - $ref: "#/components/parameters/Loader"
        - $ref: "#/components/parameters/Depth"
        - $ref: "#/components/parameters/Raw"
      responses:
        "200":
          description: One class for each loader that defines the name, up to 100.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Classes"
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

  parameters:
    MaxAge:
      name: maxAge
      in: query
      description: Accepts an earlier result up to this old, which costs no pause.
      schema: { $ref: "#/components/schemas/Duration" }
    MaxPause:
      name: maxPause
      in: query
      description: How long this request may stop the application. The default is the option's.
      schema: { $ref: "#/components/schemas/Duration" }
    Engine:
      name: engine
      in: query
      description: With `auto` the snapshot engine is tried first. The default is the option's.
      schema: { type: string, enum: [auto, snapshot, jvmti] }
    Format:
      name: format
      in: query
      description: Overrides the Accept header. `text` is an aligned table.
      schema: { type: string, enum: [json, text, csv] }
    ObjectId:
      name: id
      in: path
      required: true
      description: From a summary of this run of the JVM.
      schema: { type: string }
    ClassName:
      name: name
      in: path
      required: true
      description: In full or without its package. Write a slash as %2F or as a dot.
      schema: { type: string, maxLength: 1000 }
    Loader:
      name: loader
      in: query
      description: A loader's label, as replies give it.
      schema: { type: string }
    Match:
      name: match
      in: query
      description: Text within a class's name, or a whole name with `*` for any characters.
      schema: { type: string }
    Depth:
      name: depth
      in: query
      description: Levels of objects to open. By default 2 for one object, and otherwise 1.
      schema: { type: integer, minimum: 0, maximum: 10 }
    Raw:
      name: raw
      in: query
      description: Show the plain fields of collections and other JDK types.
      schema: { type: boolean, default: false }
    FieldName:
      name: field
      in: path
      required: true
      description: As a summary gives it, so `name@Owner` for a shadowed field.
      schema: { type: string }
    Timeout:
      name: timeout
      in: query
      description: How long to wait for the code. By default 10s, and at most 5m.
      schema: { $ref: "#/components/schemas/Duration" }
    ResultTtl:
      name: ttl
      in: query
      description: How long the object in the reply stays usable. By default 1m, and at most 1h.
      schema: { $ref: "#/components/schemas/Duration" }
    Offset:
      name: offset
      in: query
      description: Where the page starts.
      schema: { type: integer, minimum: 0, default: 0 }

  responses:
    Health:
      description: UP with 200, and DOWN with 503.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Health"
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

    Scan:
      type: object
      description: What the answer cost the application.
      required: [engine, pauseMs, durationMs, ageMs]
      properties:
        engine: { type: string, enum: [snapshot, jvmti] }
        reason: { type: string, description: Why the snapshot engine was not used. }
        pauseMs: { type: number, format: double, description: "All stops of the application, failed attempts included." }
        durationMs: { type: number, format: double }
        ageMs: { type: number, format: double, description: Since the scan began. }
        uncertain:
          type: integer
          format: int64
          description: How many objects in the whole scan may be dead, or are of a class that could not be named.

    Instances:
      type: object
      required: [count, bytes, matched, complete, instances, scan]
      properties:
        identity: { $ref: "#/components/schemas/Identity" }
        count: { type: integer, format: int64, description: "All live instances, whatever the limit." }
        bytes: { type: integer, format: int64, description: The sum of their shallow sizes. }
        matched: { type: integer, format: int64, description: "How many satisfy `where`, whatever the limit." }
        complete: { type: boolean, description: "False if any are `missing`, `failed` or `ungrouped`." }
        missing: { type: integer, format: int64, description: How many that the reply needed could not be fetched. }
        failed: { type: integer, format: int64, description: "For how many `where`, `orderBy` or `groupBy` had no answer." }
        failure: { type: string, description: "Why, for one of them." }
        truncated: { type: boolean, description: More matches or groups follow this page. }
        offset: { type: integer, description: Where a later page starts. }
        nextCursor: { type: string, description: Present while the result holds more rows. }
        distinct: { type: integer, description: "How many groups there are, whatever the limit." }
        ungrouped: { type: integer, format: int64, description: Matches whose values found no room for a group. }
        groups:
          type: array
          items:
            title: Group
            type: object
            required: [value, count]
            properties:
              value: { $ref: "#/components/schemas/Value" }
              count: { type: integer, format: int64 }
        instances:
          type: array
          items: { $ref: "#/components/schemas/Summary" }
        scan: { $ref: "#/components/schemas/Scan" }

    Histogram:
      type: object
      required: [objects, bytes, matched, classes, scan]
      properties:
        objects: { type: integer, format: int64, description: In the whole heap. }
        bytes: { type: integer, format: int64, description: In the whole heap. }
        matched: { type: integer, description: "How many classes match, whatever the limit." }
        truncated: { type: boolean, description: The limit left some out. }
        classes:
          type: array
          items:
            title: HistogramRow
            type: object
            required: [class, loader, count, bytes]
            properties:
              class: { type: string }
              loader: { type: string }
              count: { type: integer, format: int64 }
              bytes: { type: integer, format: int64 }
              retainedBytes: { type: integer, format: int64, description: With `retained=true`. }
        scan: { $ref: "#/components/schemas/Scan" }

    GraphNode:
      type: object
      description: An object. It has an `id`, or is `gone`, or is `masked`.
      required: [class, size]
      properties:
        identity: { $ref: "#/components/schemas/Identity" }
        id: { type: string }
        class: { type: string }
        describes: { type: string, description: "Of a Class object, the class that it stands for." }
        size: { type: integer, format: int64, description: "Shallow bytes." }
        gone: { type: boolean, description: "It is no longer where the scan saw it, or only the JVM can reach it." }
        masked: { type: boolean, description: "It is under a secret-looking name." }

    Via:
      type: object
      description: How an object is held.
      required: [edge, via]
      properties:
        edge: { type: string, enum: [root, static, field, element, key, value, part, class, jvm] }
        via: { type: string, description: "All the rest in a few words." }
        field: { type: string }
        index: { type: integer, format: int64 }
        key: { type: string, description: "The text of a scalar map key, cut at 200 characters." }
        keyId: { type: string, description: "The id of any other key." }
        keyMasked: { type: boolean }
        soft: { type: boolean }

    GcRoot:
      type: object
      required: [kind, description]
      properties:
        kind: { type: string, enum: [staticField, thread, stackLocal, jniLocal, jniGlobal, jvm] }
        description: { type: string }
        class: { type: string }
        field: { type: string }
        thread: { type: string, description: "Its name." }
        threadId: { type: integer, format: int64 }
        frame: { type: string, description: "A class and a method." }

    PathStep:
      allOf:
        - $ref: "#/components/schemas/Via"
        - $ref: "#/components/schemas/GraphNode"
        - type: object
          properties:
            repeats: { type: integer, format: int64, description: "How many more steps, just like this one, lead up to it." }
            omitted: { type: integer, format: int64, description: "How many other steps before it are left out." }

    RootPath:
      type: object
      required: [root, steps, soft]
      properties:
        root: { $ref: "#/components/schemas/GcRoot" }
        steps:
          type: array
          description: The object itself is the last.
          items: { $ref: "#/components/schemas/PathStep" }
        soft: { type: boolean, description: "There is no strong path, and this one crosses a soft reference." }
        changed: { type: boolean, description: "The path no longer leads to the object." }

    ObjectPath:
      allOf:
        - $ref: "#/components/schemas/RootPath"
        - type: object
          required: [scan]
          properties:
            identity: { $ref: "#/components/schemas/Identity" }
            scan: { $ref: "#/components/schemas/Scan" }

    Referrer:
      allOf:
        - $ref: "#/components/schemas/GraphNode"
        - $ref: "#/components/schemas/Via"

    Referrers:
      type: object
      required: [count, referrers, roots, scan]
      properties:
        identity: { $ref: "#/components/schemas/Identity" }
        count: { type: integer, format: int64, description: "All references from objects, whatever the page." }
        referrers:
          type: array
          description: Each holder, and how it holds the object.
          items: { $ref: "#/components/schemas/Referrer" }
        roots:
          type: array
          description: Up to 100 roots that hold it directly.
          items: { $ref: "#/components/schemas/GcRoot" }
        scan: { $ref: "#/components/schemas/Scan" }

    ClassPart:
      type: object
      required: [class, loader, count, bytes]
      properties:
        class: { type: string }
        loader: { type: string }
        count: { type: integer, format: int64 }
        bytes: { type: integer, format: int64 }

    Identity:
      type: string
      enum: [byPosition]
      description: >-
        Present if an object was found by its place in the heap, so that a size or path may be that of
        another which was there during the scan. A question about its id without `maxAge` is exact.

    Retained:
      type: object
      required: [bytes, objects, share, classes, scan]
      properties:
        identity: { $ref: "#/components/schemas/Identity" }
        bytes: { type: integer, format: int64, description: "With the object itself." }
        objects: { type: integer, format: int64 }
        share: { type: number, format: double, description: A fraction of one. }
        classes:
          type: array
          description: By shallow size, the largest first.
          items: { $ref: "#/components/schemas/ClassPart" }
        scan: { $ref: "#/components/schemas/Scan" }

    PathGroup:
      type: object
      required: [holder, count, share, bytes, example]
      properties:
        holder: { type: string }
        field: { type: string, description: "The field that has the instances, unless they are elements or roots." }
        count: { type: integer, format: int64 }
        share: { type: number, format: double, description: A fraction of one. }
        bytes: { type: integer, format: int64, description: "Shallow." }
        example: { $ref: "#/components/schemas/RootPath" }

    MergedPaths:
      type: object
      required: [count, bytes, summary, groups, paths, scan]
      properties:
        count: { type: integer, format: int64 }
        bytes: { type: integer, format: int64 }
        summary: { type: string, example: 98% are held by static Cache.entries. }
        groups: { type: integer, format: int64, description: "How many there are, whatever the limit." }
        paths:
          type: array
          items: { $ref: "#/components/schemas/PathGroup" }
        scan: { $ref: "#/components/schemas/Scan" }

    Dominator:
      allOf:
        - $ref: "#/components/schemas/GraphNode"
        - type: object
          required: [node, retainedBytes, share, via]
          properties:
            node: { type: string, description: "Pass it as `node` for its children." }
            retainedBytes: { type: integer, format: int64 }
            share: { type: number, format: double, description: A fraction of one. }
            via: { type: string, description: "The last step of its shortest path." }

    DominatorGroup:
      type: object
      required: [class, loader, count, retainedBytes, share]
      properties:
        class: { type: string }
        loader: { type: string }
        count: { type: integer, format: int64 }
        retainedBytes: { type: integer, format: int64 }
        share: { type: number, format: double, description: A fraction of one. }

    Dominators:
      type: object
      required: [heapBytes, node, retainedBytes, count, nodes, scan]
      properties:
        identity: { $ref: "#/components/schemas/Identity" }
        heapBytes: { type: integer, format: int64 }
        node: { type: string, description: "The parent of this level." }
        retainedBytes: { type: integer, format: int64, description: "Of the parent." }
        count: { type: integer, format: int64, description: "How many children match, whatever the limit." }
        nodes:
          type: array
          description: Empty with `groupBy=class`.
          items: { $ref: "#/components/schemas/Dominator" }
        groups:
          type: array
          description: Only with `groupBy=class`.
          items: { $ref: "#/components/schemas/DominatorGroup" }
        scan: { $ref: "#/components/schemas/Scan" }

    Pile:
      type: object
      required: [class, count, retainedBytes]
      properties:
        class: { type: string }
        count: { type: integer, format: int64 }
        retainedBytes: { type: integer, format: int64 }

    Suspect:
      allOf:
        - $ref: "#/components/schemas/GraphNode"
        - type: object
          description: Its object is the suspect, or one of them.
          required: [kind, summary, holder, retainedBytes, share, count, node, piles, path]
          properties:
            kind: { type: string, enum: [collection, object, manyHolders, threadLocal, classLoader] }
            summary: { type: string, description: "One sentence." }
            holder: { type: string }
            retainedBytes: { type: integer, format: int64 }
            share: { type: number, format: double, description: A fraction of one. }
            count: { type: integer, format: int64, description: "Of threads, loaders or small holders; else 1." }
            node: { type: string, description: "For /heap/dominators." }
            piles:
              type: array
              description: What it holds, through any collections.
              items: { $ref: "#/components/schemas/Pile" }
            path: { $ref: "#/components/schemas/RootPath" }

    Suspects:
      type: object
      required: [heapBytes, suspects, scan]
      properties:
        heapBytes: { type: integer, format: int64 }
        suspects:
          type: array
          items: { $ref: "#/components/schemas/Suspect" }
        scan: { $ref: "#/components/schemas/Scan" }

    WasteSource:
      type: object
      required: [field, class, count, bytes, example]
      properties:
        field: { type: string, description: "It has them, itself or in its collection." }
        class: { type: string }
        count: { type: integer, format: int64 }
        bytes: { type: integer, format: int64, description: "To gain." }
        example: { $ref: "#/components/schemas/GraphNode" }

    WasteKind:
      type: object
      required: [count, bytes, sources]
      properties:
        count: { type: integer, format: int64 }
        bytes: { type: integer, format: int64, description: "To gain." }
        sources:
          type: array
          items: { $ref: "#/components/schemas/WasteSource" }

    CommonString:
      type: object
      required: [field, copies, bytes, example]
      properties:
        value: { type: string, description: "Only if the token may see it where the example is. Cut at 200 characters." }
        field: { type: string, description: "Of the example." }
        copies: { type: integer, format: int64, description: "Beside the example." }
        bytes: { type: integer, format: int64, description: "To gain." }
        example: { $ref: "#/components/schemas/GraphNode" }

    Waste:
      type: object
      required: [heapBytes, bytes, duplicateStrings, emptyCollections, sparseCollections, oversizedArrays, commonStrings, scan]
      properties:
        heapBytes: { type: integer, format: int64 }
        bytes: { type: integer, format: int64, description: "The sum of the four kinds." }
        duplicateStrings: { $ref: "#/components/schemas/WasteKind" }
        emptyCollections: { $ref: "#/components/schemas/WasteKind" }
        sparseCollections: { $ref: "#/components/schemas/WasteKind" }
        oversizedArrays: { $ref: "#/components/schemas/WasteKind" }
        commonStrings:
          type: array
          items: { $ref: "#/components/schemas/CommonString" }
        scan: { $ref: "#/components/schemas/Scan" }

    Baseline:
      type: object
      required: [id, taken, objects, bytes]
      properties:
        id: { type: string }
        taken: { type: string, format: date-time }
        objects: { type: integer, format: int64 }
        bytes: { type: integer, format: int64 }

    NewBaseline:
      allOf:
        - $ref: "#/components/schemas/Baseline"
        - type: object
          required: [scan]
          properties:
            scan: { $ref: "#/components/schemas/Scan" }

    Baselines:
      type: object
      required: [baselines]
      properties:
        baselines:
          type: array
          items: { $ref: "#/components/schemas/Baseline" }

    GrownHolder:
      type: object
      required: [holder, count, bytes, countDelta, bytesDelta]
      properties:
        holder: { type: string }
        count: { type: integer, format: int64 }
        bytes: { type: integer, format: int64 }
        countDelta: { type: integer, format: int64 }
        bytesDelta: { type: integer, format: int64 }

    GrownClass:
      type: object
      required: [class, count, bytes, countDelta, bytesDelta, holders]
      properties:
        class: { type: string }
        count: { type: integer, format: int64 }
        bytes: { type: integer, format: int64 }
        countDelta: { type: integer, format: int64 }
        bytesDelta: { type: integer, format: int64 }
        holders:
          type: array
          description: Up to 5 under which it grew.
          items: { $ref: "#/components/schemas/GrownHolder" }

    Growth:
      type: object
      description: All sizes are shallow.
      required: [since, objects, bytes, objectsDelta, bytesDelta, classes, scan]
      properties:
        since: { $ref: "#/components/schemas/Baseline" }
        objects: { type: integer, format: int64 }
        bytes: { type: integer, format: int64 }
        objectsDelta: { type: integer, format: int64 }
        bytesDelta: { type: integer, format: int64 }
        classes:
          type: array
          items: { $ref: "#/components/schemas/GrownClass" }
        scan: { $ref: "#/components/schemas/Scan" }

    Scans:
      type: object
      required: [total, recent]
      properties:
        running: { $ref: "#/components/schemas/ScanRecord" }
        analysis:
          title: AnalysisProgress
          type: object
          description: Work on a scan's graph that is going on.
          required: [phase, started, steps]
          properties:
            phase: { type: string }
            started: { type: string, format: date-time }
            steps: { type: integer, format: int64, description: Roughly how many objects and references the phase has passed. }
        total: { type: integer, format: int64, description: How many scans have ended since the start. }
        recent:
          type: array
          description: The last 50, the newest first.
          items: { $ref: "#/components/schemas/ScanRecord" }

    ScanRecord:
      type: object
      required: [engine, started, requests, durationMs]
      properties:
        engine: { type: string, enum: [snapshot, jvmti] }
        started: { type: string, format: date-time }
        requests: { type: integer, description: How many shared the scan. }
        durationMs: { type: number, format: double }
        objectsMarked: { type: integer, format: int64, description: "So far, while it runs." }
        pauseMs: { type: number, format: double, description: Once it has ended. }
        failure: { type: string, description: Why it gave no result. }

    Health:
      type: object
      required: [status]
      properties:
        status: { type: string, enum: [UP, DOWN] }
        checks:
          type: array
          description: Only with a token.
          items:
            title: HealthCheck
            type: object
            required: [name, status, ageMs]
            properties:
              name: { type: string, description: "gc, deadlock, appPort, or a configured check's." }
              status: { type: string, enum: [UP, DOWN] }
              detail: { type: string }
              ageMs: { type: number, format: double, description: Since the check last ran. }

    Watches:
      type: object
      required: [watches, classes]
      properties:
        watches:
          type: array
          items:
            title: Watch
            type: object
            required: [name, origin, state, series]
            properties:
              name: { type: string }
              metric: { type: string, description: Its gauge in /metrics. }
              origin: { type: string, description: The file and line of its definition. }
              state: { $ref: "#/components/schemas/WatchState" }
              detail: { type: string, description: Why the state is not ok. }
              series:
                type: array
                items:
                  title: Series
                  type: object
                  required: [labels, value]
                  properties:
                    labels:
                      type: object
                      description: With neither labels nor an aggregate, `object` holds an object's id.
                      additionalProperties: { type: string }
                    value: { description: 'A number, or "NaN", "Infinity" or "-Infinity".' }
        classes:
          type: array
          items:
            title: WatchedClass
            type: object
            required: [class, origin, state]
            properties:
              class: { type: string }
              origin: { type: string }
              state: { $ref: "#/components/schemas/WatchState" }
              detail: { type: string }
              count: { type: integer, format: int64 }
              bytes: { type: integer, format: int64 }
        scan: { $ref: "#/components/schemas/Scan" }

    WatchState:
      type: string
      description: docs/monitoring.md says what each means for the series.
      enum: [ok, pending, capped, stale, incomplete, failed]

    Jvm:
      type: object
      required: [version, name, vendor, pid, flags, memory, collectors, threads, container, engine]
      properties:
        version: { type: string }
        name: { type: string }
        vendor: { type: string }
        pid: { type: integer, format: int64 }
        uptimeMs: { type: integer, format: int64 }
        flags:
          type: array
          description: Secret-looking values are masked, except for the admin token.
          items: { type: string }
        memory:
          type: object
          required: [heap, pools]
          properties:
            heap: { $ref: "#/components/schemas/MemoryUse" }
            pools:
              type: array
              items: { $ref: "#/components/schemas/MemoryUse" }
        collectors:
          type: array
          items:
            title: Collector
            type: object
            required: [name, concurrent, count, timeMs]
            properties:
              name: { type: string }
              concurrent: { type: boolean, description: "If so, its time is no pause." }
              count: { type: integer, format: int64 }
              timeMs: { type: integer, format: int64 }
        threads:
          type: object
          required: [platform, states]
          properties:
            platform: { type: integer }
            states: { $ref: "#/components/schemas/ThreadStates" }
        container:
          type: object
          required: [processors]
          properties:
            processors: { type: integer, description: As the JVM derives it from CPU quotas. }
            memoryLimitBytes: { type: integer, format: int64, description: The least of any cgroup. }
            memoryHeadroomBytes: { type: integer, format: int64, description: Absent without the native library. }
        engine:
          type: object
          description: What a scan with the default options would get now.
          required: [configured, name, reason, maxPauseMs]
          properties:
            configured: { type: string, enum: [auto, snapshot, jvmti] }
            name: { type: string, enum: [snapshot, jvmti, none] }
            reason: { type: string }
            estimatedPauseMs: { type: number, format: double }
            maxPauseMs: { type: number, format: double }

    MemoryUse:
      type: object
      required: [usedBytes, committedBytes]
      properties:
        name: { type: string, description: Of a pool. }
        heap: { type: boolean, description: Whether the pool is part of the heap. }
        usedBytes: { type: integer, format: int64 }
        committedBytes: { type: integer, format: int64 }
        maxBytes: { type: integer, format: int64 }
        usedAfterGcBytes: { type: integer, format: int64 }

    ThreadStates:
      type: object
      description: A count for each constant of Thread.State.
      additionalProperties: { type: integer }

    Threads:
      type: object
      required:
        [platform, virtual, complete, monitorOwners, states, matched, truncated, deadlocks, threads, pauseMs, threadPauseMs]
      properties:
        platform: { type: integer }
        virtual: { type: integer }
        complete: { type: boolean, description: False if not all virtual threads were looked at. }
        monitorOwners: { type: boolean, description: Whether the owners of monitors could be read. }
        states: { $ref: "#/components/schemas/ThreadStates" }
        matched: { type: integer }
        truncated: { type: boolean }
        deadlocks:
          type: array
          maxItems: 100
          items:
            title: Deadlock
            type: object
            required: [interruptible, threads]
            properties:
              interruptible: { type: boolean, description: Whether an interrupt would break it. }
              threads:
                type: array
                items: { $ref: "#/components/schemas/ThreadReference" }
        threads:
          type: array
          items: { $ref: "#/components/schemas/HostThread" }
        pauseMs: { type: number, format: double, description: How long the whole application was stopped. }
        threadPauseMs: { type: number, format: double, description: The longest stop of a single thread. }

    ThreadReference:
      type: object
      required: [id, threadId, name]
      properties:
        id: { type: string, description: "For /objects/{id}." }
        threadId: { type: integer, format: int64 }
        name: { type: string }

    HostThread:
      type: object
      required: [id, threadId, name, state, virtual, daemon, deadlocked]
      properties:
        id: { type: string, description: "For /objects/{id}." }
        threadId: { type: integer, format: int64 }
        name: { type: string }
        state: { type: string, enum: [NEW, RUNNABLE, BLOCKED, WAITING, TIMED_WAITING, TERMINATED] }
        virtual: { type: boolean }
        daemon: { type: boolean }
        deadlocked: { type: boolean }
        cpuMs: { type: number, format: double, description: Of platform threads only. }
        waitingFor:
          title: AwaitedLock
          type: object
          required: [class]
          properties:
            class: { type: string }
            id: { type: string, description: Absent for a monitor. }
            owner: { $ref: "#/components/schemas/ThreadReference" }
        stack:
          type: array
          items: { type: string }
        stackTruncated: { type: boolean }

    Value:
      description: >-
        Null, a scalar, `{masked: true}`, a reference `{id, class}`, or a Summary. A number that
        JavaScript would change is a string.
      nullable: true

    Summary:
      type: object
      description: A path that ends at null, a primitive or a masked value gives no id.
      properties:
        id: { type: string }
        class: { type: string }
        size: { type: integer, format: int64, description: Shallow bytes. }
        retainedBytes: { type: integer, format: int64, description: In a listing with `retained=true`. }
        value:
          $ref: "#/components/schemas/Value"
        fields:
          type: object
          description: Values by field name. A shadowed field is `name@Owner`.
          additionalProperties: true
        length: { type: integer, format: int64, description: The true length of the whole. }
        elements:
          type: array
          items:
            $ref: "#/components/schemas/Value"
        entries:
          type: array
          items:
            title: MapEntry
            type: object
            required: [key, value]
            properties:
              key:
                $ref: "#/components/schemas/Value"
              value:
                $ref: "#/components/schemas/Value"
        hex: { type: string, description: The page of a byte array. }
        text: { type: string, description: The page of a char array or of printable bytes. }
        utf16: { type: string, description: The exact units of text with half a surrogate pair. }
        truncated: { type: boolean }
        nextOffset: { type: integer, description: The `offset` at which the rest begins. }
        masked: { type: boolean }
        cycle: { type: boolean, description: The object encloses this place. }

    Argument:
      description: >-
        A scalar, null, an array, a map, `{id}` for an object in the heap, or `{class, value}` for a
        value of a stated type.
      nullable: true

    Invocation:
      type: object
      required: [method]
      properties:
        method: { type: string }
        args: { type: array, items: { $ref: "#/components/schemas/Argument" } }
        signature: { type: string, description: "Picks an overload, as in `(int, String)`." }

    Construction:
      type: object
      properties:
        args: { type: array, items: { $ref: "#/components/schemas/Argument" } }
        signature: { type: string, description: "Picks an overload, as in `(int, String)`." }

    Write:
      type: object
      required: [value]
      properties:
        value: { $ref: "#/components/schemas/Argument" }

    CallResult:
      type: object
      required: [result]
      properties:
        result: { $ref: "#/components/schemas/Value" }
        id: { type: string, description: "Of the result, unless that is null, a box or a short string." }

    WriteResult:
      type: object
      required: [previous]
      properties:
        previous: { $ref: "#/components/schemas/Value" }
        id: { type: string, description: "Of the previous value, unless that is null, a box or a short string." }

    Thrown:
      type: object
      description: What called code threw.
      required: [class, stack]
      properties:
        class: { type: string }
        message: { type: string }
        stack: { type: array, items: { type: string } }
        truncated: { type: boolean, description: The message or the stack is cut. }
        causes:
          type: array
          description: The nearest first, each with its class, message and stack.
          items: { type: object, additionalProperties: true }

    Pin:
      type: object
      required: [id, pinned]
      properties:
        id: { type: string }
        pinned: { type: boolean }
        expires: { type: string, format: date-time }

    GcResult:
      type: object
      required: [usedBytesBefore, usedBytesAfter, durationMs]
      properties:
        usedBytesBefore: { type: integer, format: int64 }
        usedBytesAfter: { type: integer, format: int64 }
        durationMs: { type: integer, format: int64 }

    NativeMethods:
      type: object
      required: [complete, methods]
      properties:
        complete: { type: boolean, description: "False if a class is not linked yet, so its methods cannot be listed." }
        methods:
          type: array
          items:
            title: NativeMethod
            type: object
            required: [class, loader, name, descriptor, static, expectedSymbol, expectedLongSymbol, bound]
            properties:
              class: { type: string }
              loader: { type: string }
              name: { type: string }
              descriptor: { type: string }
              static: { type: boolean }
              expectedSymbol: { type: string, description: The name that the JVM looks for first. }
              expectedLongSymbol: { type: string, description: With the parameter types. }
              bound: { type: boolean, description: Without RegisterNatives a method is bound at its first call. }
              address: { type: string, description: "Of the function, in hexadecimal." }
              library: { type: string, description: Absent for code that no library holds. }
              offset: { type: string, description: "From the library's start, in hexadecimal." }
              symbol: { type: string, description: Only if the library exports the function. }

    NativeLibraries:
      type: object
      required: [libraries]
      properties:
        libraries:
          type: array
          items:
            title: NativeLibrary
            type: object
            required: [path, address, bytes]
            properties:
              path: { type: string }
              address: { type: string, description: "Where it is mapped, in hexadecimal." }
              bytes: { type: integer, format: int64 }

    NativeReferences:
      type: object
      required: [count, matched, classes, scan]
      properties:
        count: { type: integer, format: int64, description: All JNI global references. }
        matched: { type: integer, description: "How many classes match, whatever the limit." }
        classes:
          type: array
          items:
            title: ReferenceCount
            type: object
            required: [class, loader, count]
            properties:
              class: { type: string }
              loader: { type: string }
              count: { type: integer, format: int64 }
        scan: { $ref: "#/components/schemas/Scan" }

    Classes:
      type: object
      required: [count, classes]
      properties:
        count: { type: integer }
        truncated: { type: boolean }
        classes:
          type: array
          items:
            $ref: "#/components/schemas/LoadedClass"

    LoadedClass:
      type: object
      required: [class, loader, initialized]
      properties:
        class: { type: string }
        loader: { type: string }
        initialized: { type: boolean, description: Static values are shown only once it is. }
        linked: { type: boolean, description: Members and interfaces are listed only once it is. }
        id: { type: string, description: Of the Class object. }
        loaderId: { type: string }
        superclass: { type: string }
        interfaces: { type: array, items: { type: string } }
        fields:
          type: array
          items:
            title: DeclaredField
            type: object
            required: [name, modifiers, type]
            properties:
              name: { type: string }
              modifiers: { type: string }
              type: { type: string }
        methods:
          type: array
          items:
            title: DeclaredMethod
            type: object
            required: [name, modifiers, parameters, returns, descriptor]
            properties:
              name: { type: string }
              modifiers: { type: string }
              parameters: { type: array, items: { type: string } }
              returns: { type: string }
              descriptor: { type: string }
        statics: { type: object, description: Values by field name., additionalProperties: true }
        truncated: { type: boolean }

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
        candidates:
          type: array
          description: The classes that a name fits, or the signatures of a method.
          items: { type: string }
        suggestions:
          type: array
          description: Loaded classes with a name like the unknown one.
          items: { type: string }
        loaders:
          type: array
          description: The loaders that define the class.
          items: { type: string }
        fields:
          type: array
          description: The fields that there are, in place of the unknown one.
          items: { type: string }
        stuck:
          type: array
          description: The calls that hold every thread.
          items: { type: string }
        estimatedPauseMs:
          type: integer
          description: What a scan that was refused for its pause would need.
        suggestedMaxPause:
          type: string
          example: 700ms
          description: A `maxPause` that should let that scan through.
        exception:
          $ref: "#/components/schemas/Thrown"
        started:
          type: boolean
          description: Whether code that timed out had begun, and so may yet take effect.
        lacking:
          type: string
          enum: [disk, memory]
          description: What an analysis had too little of.
        retryAfterSeconds:
          type: integer
          description: The same as the Retry-After header.
