openapi: 3.1.0
info:
  title: Detent
  version: "1"
  description: Upload job JARs, define jobs and their triggers, start runs and read them.
security:
  - bearer: []
  - session: []

paths:
  /healthz:
    get:
      operationId: getHealth
      summary: Whether the process is alive.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Text"}
        "503": {$ref: "#/components/responses/Problem"}
  /readyz:
    get:
      operationId: getReadiness
      summary: Whether the node has reached the database lately and takes work.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Text"}
        "503": {$ref: "#/components/responses/Problem"}
  /metrics:
    get:
      operationId: getMetrics
      summary: This node's metrics, in Prometheus's text format.
      responses:
        "200": {$ref: "#/components/responses/Text"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/openapi.json:
    get:
      operationId: getOpenApi
      summary: This document.
      security: []
      responses:
        "200":
          description: OpenAPI 3.1.
          content: {application/json: {schema: {type: object}}}

  /api/v1/session:
    get:
      operationId: getSession
      summary: Who is asking.
      responses:
        "200": {$ref: "#/components/responses/Caller"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: signIn
      summary: Signs in, and sets the session cookie.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [username, password]
              properties:
                username: {type: string}
                password: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Caller"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: signOut
      summary: Ends the session on every node.
      responses:
        "204": {description: Signed out.}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/jars:
    get:
      operationId: listJars
      summary: The active version of each JAR, by name.
      parameters:
        - $ref: "#/components/parameters/Namespace"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of JARs.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Jar"}}
                  next: {type: [string, "null"]}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/jars/{name}:
    parameters:
      - $ref: "#/components/parameters/Name"
      - $ref: "#/components/parameters/Namespace"
    get:
      operationId: getJar
      summary: A JAR's active version.
      responses:
        "200": {$ref: "#/components/responses/Jar"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: uploadJar
      summary: Stores a new version and makes it the active one. The same bytes make no new version.
      requestBody:
        required: true
        content: {application/java-archive: {schema: {type: string, format: binary}}}
      responses:
        "200": {$ref: "#/components/responses/Jar"}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/jobs:
    get:
      operationId: listJobs
      summary: Jobs, by name.
      parameters:
        - $ref: "#/components/parameters/Namespace"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of jobs.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Job"}}
                  next: {type: [string, "null"]}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/jobs/{name}:
    parameters:
      - $ref: "#/components/parameters/Name"
      - $ref: "#/components/parameters/Namespace"
    get:
      operationId: getJob
      summary: A job. What it answers can be sent back to PUT.
      responses:
        "200": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: saveJob
      summary: Creates or replaces a job. Triggers whose timing is unchanged keep their next time.
      parameters:
        - $ref: "#/components/parameters/IfMatch"
        - name: If-None-Match
          in: header
          description: "`*` refuses with 412 if the job exists."
          schema: {type: string}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/JobDefinition"}}}
      responses:
        "200": {$ref: "#/components/responses/Job"}
        "201": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteJob
      summary: Deletes a job and cancels its queued runs. Attempts under way finish, and history stays.
      parameters:
        - $ref: "#/components/parameters/IfMatch"
      responses:
        "204": {description: Deleted.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/jobs/{name}/pause:
    post:
      operationId: pauseJob
      summary: Nothing of the job starts, its triggers do not fire, and accepted runs wait.
      parameters: &job
        - $ref: "#/components/parameters/Name"
        - $ref: "#/components/parameters/Namespace"
      responses: &jobResponses
        "200": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/jobs/{name}/resume:
    post:
      operationId: resumeJob
      summary: Waiting runs start, and triggers go on from now.
      parameters: *job
      responses: *jobResponses
  /api/v1/jobs/{name}/triggers/{trigger}/pause:
    post:
      operationId: pauseTrigger
      summary: Stops one schedule.
      parameters: &trigger
        - $ref: "#/components/parameters/Name"
        - {name: trigger, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Namespace"
      responses: *jobResponses
  /api/v1/jobs/{name}/triggers/{trigger}/resume:
    post:
      operationId: resumeTrigger
      summary: The schedule goes on from now.
      parameters: *trigger
      responses: *jobResponses
  /api/v1/jobs/{name}/trigger:
    post:
      operationId: triggerJob
      summary: Requests one run, and answers once it is committed.
      parameters:
        - $ref: "#/components/parameters/Name"
        - $ref: "#/components/parameters/Namespace"
        - $ref: "#/components/parameters/Wait"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/RunRequest"}}}
      responses:
        "200": {$ref: "#/components/responses/Run"}
        "202": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/jobs/{name}/trigger-batch:
    post:
      operationId: triggerBatch
      summary: Requests up to 1,000 runs, all or none.
      parameters:
        - $ref: "#/components/parameters/Name"
        - $ref: "#/components/parameters/Namespace"
        - $ref: "#/components/parameters/Wait"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [runs]
              properties:
                runs: {type: array, minItems: 1, maxItems: 1000, items: {$ref: "#/components/schemas/RunRequest"}}
      responses:
        "200": {$ref: "#/components/responses/RunIds"}
        "202": {$ref: "#/components/responses/RunIds"}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/schedules/preview:
    post:
      operationId: previewSchedule
      summary: A trigger's next times, by the code that fires it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [trigger]
              properties:
                trigger: {$ref: "#/components/schemas/TriggerDefinition"}
                after: {type: string, format: date-time, description: "Default: now."}
                count: {type: integer, minimum: 1, maximum: 1000, description: "Default: 5."}
      responses:
        "200":
          description: The times, strictly after `after`.
          content:
            application/json:
              schema:
                type: object
                required: [times, dialect, warnings]
                properties:
                  times: {type: array, items: {type: string, format: date-time}}
                  dialect: {enum: [unix, quartz, spring, null]}
                  warnings: {type: array, items: {type: string}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/runs:
    get:
      operationId: listRuns
      summary: Runs, newest first, without their params, result and attempts.
      parameters:
        - $ref: "#/components/parameters/Namespace"
        - {name: job, in: query, schema: {type: string}}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/RunState"}}
        - {name: node, in: query, description: A node's name., schema: {type: string}}
        - {name: from, in: query, description: Scheduled at or after., schema: {type: string, format: date-time}}
        - {name: to, in: query, description: Scheduled before., schema: {type: string, format: date-time}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of runs.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/RunSummary"}}
                  next: {type: [string, "null"]}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/runs/{id}:
    get:
      operationId: getRun
      summary: One run.
      parameters:
        - $ref: "#/components/parameters/RunId"
        - $ref: "#/components/parameters/Namespace"
        - $ref: "#/components/parameters/Wait"
      responses:
        "200": {$ref: "#/components/responses/Run"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/runs/{id}/logs:
    get:
      operationId: getRunLog
      summary: A run's log, attempt after attempt.
      description: >
        With `Accept: text/event-stream` it is live. Each unnamed event's data is the next piece of
        the text, line ends included, and `Last-Event-ID` resumes after a piece. The event `end`
        carries the run's final state and closes the stream.
      parameters:
        - $ref: "#/components/parameters/RunId"
        - $ref: "#/components/parameters/Namespace"
      responses:
        "200":
          description: The log.
          content:
            text/plain: {schema: {type: string}}
            text/event-stream: {schema: {type: string}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/nodes:
    get:
      operationId: listNodes
      summary: The live nodes, and those that went down in the last hour.
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of nodes.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Node"}}
                  next: {type: [string, "null"]}
        default: {$ref: "#/components/responses/Problem"}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    session: {type: apiKey, in: cookie, name: detent_session}

  parameters:
    Name: {name: name, in: path, required: true, schema: {type: string, maxLength: 100}}
    RunId: {name: id, in: path, required: true, schema: {type: string}}
    Namespace: {name: namespace, in: query, schema: {type: string, default: default}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    Cursor: {name: cursor, in: query, description: The last page's `next`., schema: {type: string}}
    Wait:
      name: wait
      in: query
      description: How long to wait for the end, up to `10m`.
      schema: {$ref: "#/components/schemas/Duration"}
    IfMatch:
      name: If-Match
      in: header
      description: The job's `etag`. Refuses with 412 if the job has changed since.
      schema: {type: string}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: For a day or more, a repeat gives the first answer's runs; with another body, 409.
      schema: {type: string, maxLength: 255}

  responses:
    Text:
      description: Plain text.
      content: {text/plain: {schema: {type: string}}}
    Problem:
      description: A refusal (RFC 9457).
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Caller:
      description: Who is signed in.
      content:
        application/json:
          schema: {type: object, required: [username], properties: {username: {type: string}}}
    Jar:
      description: A version of a JAR.
      content: {application/json: {schema: {$ref: "#/components/schemas/Jar"}}}
    Job:
      description: The job.
      headers: {ETag: {schema: {type: string}}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
    Run:
      description: The run. From trigger-now, 200 means that it finished within `wait`.
      content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}
    RunIds:
      description: The runs' ids, in the order asked. 200 means that all finished within `wait`.
      content:
        application/json:
          schema: {type: object, required: [ids], properties: {ids: {type: array, items: {type: string}}}}

  schemas:
    Duration: {type: string, examples: [250ms, 30s, 1h30m, 2d, PT5M]}
    Params: {type: object, additionalProperties: true}
    Priority: {enum: [low, normal, high]}
    Problem:
      type: object
      required: [title, status, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        field: {type: string, description: "The field at fault, such as `triggers[0].cron`."}
    Jar:
      type: object
      required: [name, version, sha256, size, classes, uploadedAt, uploadedBy]
      properties:
        name: {type: string}
        version: {type: integer}
        sha256: {type: string}
        size: {type: integer}
        classes:
          type: array
          items:
            type: object
            required: [name, kind]
            properties:
              name: {type: string}
              kind: {enum: [quartz, jobs-api]}
        uploadedAt: {type: string, format: date-time}
        uploadedBy: {type: string}
    Handler:
      oneOf:
        - type: object
          required: [type, jar, class]
          properties:
            type: {const: jar}
            jar: {type: string}
            class: {type: string}
            version: {type: integer, description: "Pins a version. Default: the active one."}
        - type: object
          required: [type]
          properties:
            type: {const: noop}
    TriggerDefinition:
      type: object
      description: Has one of `cron`, `every` and `at`.
      properties:
        name: {type: string, description: "Default: its position, from 1."}
        cron: {type: string}
        dialect: {enum: [unix, quartz, spring]}
        every: {$ref: "#/components/schemas/Duration"}
        at: {type: string, format: date-time}
        zone: {type: string, description: "Default: UTC."}
        overlap: {enum: [skip, allow]}
        params: {$ref: "#/components/schemas/Params"}
        paused: {type: boolean, description: Counts only when the trigger is created.}
    Trigger:
      allOf:
        - $ref: "#/components/schemas/TriggerDefinition"
        - type: object
          required: [name, zone, overlap, paused, nextAt]
          properties:
            name: {type: string}
            zone: {type: string}
            overlap: {enum: [skip, allow]}
            paused: {type: boolean}
            nextAt: {type: [string, "null"], format: date-time}
    JobSettings:
      type: object
      required: [handler]
      properties:
        description: {type: string}
        handler: {$ref: "#/components/schemas/Handler"}
        params: {$ref: "#/components/schemas/Params"}
        priority: {$ref: "#/components/schemas/Priority"}
        onNodeLoss: {enum: [retry, fail]}
    JobDefinition:
      allOf:
        - $ref: "#/components/schemas/JobSettings"
        - type: object
          properties:
            name: {type: string, description: Must agree with the path.}
            paused: {type: boolean, description: Counts only when the job is created.}
            triggers: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/TriggerDefinition"}}
    Job:
      allOf:
        - $ref: "#/components/schemas/JobSettings"
        - type: object
          required: [name, paused, triggers, revision, etag, updatedAt]
          properties:
            name: {type: string}
            paused: {type: boolean}
            triggers: {type: array, items: {$ref: "#/components/schemas/Trigger"}}
            revision: {type: integer}
            etag: {type: string}
            updatedAt: {type: string, format: date-time}
    RunRequest:
      type: object
      properties:
        params: {$ref: "#/components/schemas/Params"}
        at: {type: string, format: date-time}
        delay: {$ref: "#/components/schemas/Duration"}
        priority: {$ref: "#/components/schemas/Priority"}
    RunState: {enum: [queued, running, succeeded, failed, cancelled, skipped]}
    RunSummary:
      type: object
      required: [id, job, state, reason, trigger, priority, scheduledAt, startedAt, finishedAt, node, jarVersion, loggedErrors, firings]
      properties:
        id: {type: string}
        job: {type: string}
        state: {$ref: "#/components/schemas/RunState"}
        reason:
          type: [string, "null"]
          description: >
            Why it waits (`not-due`, `no-worker`, `no-node`, `paused`), failed (`error`,
            `node-lost`) or was skipped (`overlap`, `missed`).
        trigger: {type: [string, "null"]}
        priority: {$ref: "#/components/schemas/Priority"}
        scheduledAt: {type: string, format: date-time}
        startedAt: {type: [string, "null"], format: date-time}
        finishedAt: {type: [string, "null"], format: date-time}
        node: {type: [string, "null"], description: Where the latest attempt ran.}
        jarVersion: {type: [integer, "null"]}
        loggedErrors: {type: boolean}
        firings: {type: integer, description: How many firings a skipped run stands for.}
    Run:
      allOf:
        - $ref: "#/components/schemas/RunSummary"
        - type: object
          required: [params, result, attempts]
          properties:
            params: {$ref: "#/components/schemas/Params"}
            result: {}
            attempts: {type: array, items: {$ref: "#/components/schemas/Attempt"}}
    Attempt:
      type: object
      required: [number, node, outcome, error, stack, startedAt, finishedAt]
      properties:
        number: {type: integer}
        node: {type: string}
        outcome: {enum: [succeeded, failed, node-lost, drained, null], description: Null while it runs.}
        error: {type: [string, "null"]}
        stack: {type: [string, "null"]}
        startedAt: {type: string, format: date-time}
        finishedAt: {type: [string, "null"], format: date-time}
    Node:
      type: object
      required: [id, name, state, tags, address, version, workers, busyWorkers, startedAt, checkedInAt]
      properties:
        id: {type: string}
        name: {type: string}
        state: {enum: [up, draining, down]}
        tags: {type: array, items: {type: string}}
        address: {type: string}
        version: {type: string}
        workers: {type: integer}
        busyWorkers: {type: integer}
        startedAt: {type: string, format: date-time}
        checkedInAt: {type: string, format: date-time}
