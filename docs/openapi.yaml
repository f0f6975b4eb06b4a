openapi: 3.1.0
info:
  title: Stemma relay
  version: '1'
  description: >-
    `x-open-to` is the least that a caller must be: anyone, an account, a project's viewer, commenter, editor or owner, or the relay
    owner. A coding agent is refused unless `x-agents` is `too` or `only`.
  license: { name: MIT, identifier: MIT }
servers:
  - url: http://127.0.0.1:4747
security:
  - token: []
paths:
  /api/brainstorm/sessions:
    post:
      x-open-to: editor
      summary: Create a session
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/NewSession' } } }
      responses:
        '201':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Session' } } }
        default: { $ref: '#/components/responses/Refused' }
    get:
      x-open-to: account
      x-agents: too
      summary: List sessions, newest first
      parameters:
        - { name: profile_id, in: query, schema: { $ref: '#/components/schemas/Id' } }
        - { name: status, in: query, schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer } }
        - { name: before, in: query, schema: { type: string } }
        - { name: include, in: query, schema: { enum: [documents] } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: array, items: { $ref: '#/components/schemas/Session' } } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      x-agents: too
      summary: Read a session
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/SessionDetail' } } }
        default: { $ref: '#/components/responses/Refused' }
    delete:
      x-open-to: editor
      summary: Move a session to the trash; its files stay
      responses:
        '204':
          description: Done
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/message:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    post:
      x-open-to: editor
      summary: Send a message
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/NewMessage' } } }
      responses:
        '202':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Sent' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/handoff:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    post:
      x-open-to: editor
      summary: The person's Yes
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/Handoff' } } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/HandedOff' } } }
        '202':
          description: A service or a program is still at work
          content: { application/json: { schema: { $ref: '#/components/schemas/HandedOff' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/handoff/preview:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    post:
      x-open-to: editor
      summary: What a handoff would write or send
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/Handoff' } } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/HandoffPreview' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/fork:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    post:
      x-open-to: editor
      summary: Copy the session as it stood at a message
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/Fork' } } }
      responses:
        '201':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Session' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/feedback:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      x-agents: only
      summary: Read the answer to a round of your member's plan
      parameters:
        - { name: round_id, in: query, description: The last by default, schema: { $ref: '#/components/schemas/Id' } }
        - { name: wait, in: query, description: Seconds to wait while it is pending, schema: { type: integer, maximum: 25 } }
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [status, feedback, text, edited]
                properties:
                  status: { enum: [pending, approved, changes_requested] }
                  feedback: { type: string, description: Markdown }
                  text: { type: string, description: The plan as it was approved }
                  edited: { type: boolean }
        default: { $ref: '#/components/responses/Refused' }
  /api/plans:
    post:
      x-open-to: editor
      x-agents: only
      summary: Submit a plan, or its next round
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                id: { $ref: '#/components/schemas/Id' }
                text: { type: string }
                thread: { type: string }
                takes_edits: { type: boolean }
                waits: { type: boolean }
      responses:
        '201':
          description: Done
          content:
            application/json:
              schema:
                type: object
                required: [session_id, artifact_id, round_id, round, watched]
                properties:
                  session_id: { $ref: '#/components/schemas/Id' }
                  artifact_id: { $ref: '#/components/schemas/Id' }
                  round_id: { $ref: '#/components/schemas/Id' }
                  round: { type: integer }
                  watched: { type: boolean, description: A browser of the agent's member has the session open }
        default: { $ref: '#/components/responses/Refused' }
  /api/agent:
    get:
      x-open-to: account
      x-agents: only
      summary: Say whose agent the caller is, and in which project
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: object, required: [account, profile_id, path] } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/sign-in/agent:
    post:
      x-open-to: anyone
      summary: Trade the data folder's key for an agent's token in one project. For Stemma's own commands
      security: []
      requestBody:
        content: { application/json: { schema: { type: object, required: [key, path], properties: { key: { type: string }, path: { type: string }, browser: { type: boolean } } } } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: object, required: [token], properties: { token: { type: string }, link: { type: string } } } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/commands:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    post:
      x-open-to: commenter
      x-agents: too
      summary: Send a command; api.md lists the types, their fields and those that a commenter may send
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/Command' } } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Accepted' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/put_back:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    post:
      x-open-to: commenter
      summary: Put back work that a browser has kept after a restore, making the session if the relay lacks it
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/PutBack' } } }
      responses:
        '200':
          description: Done. A viewer gets this too, if the session lacks none of the words
          content:
            application/json:
              schema:
                type: object
                required: [left_out]
                properties:
                  left_out: { type: [object, 'null'], description: The code and message of the first step whose words were refused }
        default: { $ref: '#/components/responses/Refused' }
  /api/missing:
    post:
      x-open-to: account
      summary: Learn which of the things that a browser holds the relay has lost
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/Holdings' } } }
      responses:
        '200':
          description: Those that it has lost
          content: { application/json: { schema: { $ref: '#/components/schemas/Holdings' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/events:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      summary: Read the log
      parameters:
        - { name: after, in: query, schema: { type: integer } }
        - { name: after_id, in: query, schema: { $ref: '#/components/schemas/Id' } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/EventPage' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/chapters:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      summary: List a story's chapters in order, and those that its outline plans
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  chapters:
                    type: array
                    items:
                      type: object
                      properties: { id: { type: string }, title: { type: string }, path: { type: string }, words: { type: integer } }
                  words: { type: integer }
                  outline_id: { type: string, description: Empty if no document plans chapters }
                  planned:
                    type: array
                    items:
                      type: object
                      properties: { title: { type: string }, artifact_id: { type: string, description: Empty until it is written } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/staying_files:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: editor
      summary: List the session's files and handed-off folders that stay in the project while it is private
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Paths' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/lineage/{artifact_id}:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      - { name: artifact_id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      x-agents: too
      summary: Read every version of an idea or a document
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Lineage' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/graph:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      summary: Get a page of what led to what in the session
      parameters:
        - { name: cursor, in: query, description: The `next` of the page before, schema: { type: string } }
        - { name: limit, in: query, description: In nodes, schema: { type: integer, minimum: 1, maximum: 5000, default: 2000 } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Graph' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/why/{artifact_id}:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      - { name: artifact_id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      summary: Say why a sentence is there or, without `quote` and `start`, the title
      parameters:
        - { name: quote, in: query, description: Words of the sentence, schema: { type: string } }
        - { name: start, in: query, description: In UTF-8 bytes, schema: { type: integer, minimum: 0 } }
        - { name: version_id, in: query, description: The head by default, schema: { type: string } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Why' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/references/{artifact_id}:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      - { name: artifact_id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      summary: Resolve a document's references against the project's code
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/References' } } }
        default: { $ref: '#/components/responses/Refused' }
    post:
      x-open-to: editor
      summary: Resolve the references of a text that is not saved yet
      requestBody:
        content: { application/json: { schema: { type: object, required: [body], properties: { body: { type: string } } } } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/References' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/calls:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      summary: List the model calls that have a record of what they were given
      parameters:
        - { name: after, in: query, description: The `seq` of the last call of the page before, schema: { type: integer } }
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  calls: { type: array, items: { $ref: '#/components/schemas/ModelCall' } }
                  more: { type: boolean }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/calls/{call_id}:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      - { name: call_id, in: path, required: true, description: 'The id of a call, a reply, a version, a task or a review', schema: { type: string } }
    get:
      x-open-to: viewer
      summary: Read what a model call was given, and what was left out
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/ModelCall' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/code:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: editor
      summary: Read a file or list a folder of the project
      parameters:
        - { name: path, in: query, description: By default the project's root, schema: { type: string } }
        - { name: line, in: query, description: A long file is given around this line, schema: { type: integer } }
        - { name: commit, in: query, description: Gives the file as it was then, schema: { type: string } }
        - { name: since, in: query, description: Adds the changes since this commit, schema: { type: string } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/CodePage' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/export:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      summary: Export a session, its ideas, a document or its map
      parameters:
        - { name: format, in: query, required: true, schema: { enum: [json, markdown, html, docx, svg, mermaid] } }
        - name: part
          in: query
          description: For markdown and docx. `session`, `ideas`, `manuscript`, `document` for the newest one, or a document's id. For svg and mermaid, `steps` gives every step of the map.
          schema: { type: string, default: session }
        - name: include
          in: query
          description: For html. What the page holds besides the conversation's words, the visible ideas and the documents.
          explode: false
          schema: { type: array, items: { enum: [attachments, reasoning, tools, hidden_ideas, reviews, comments, quoted_code] } }
      responses:
        '200':
          description: The file, named in Content-Disposition
          content:
            application/json: { schema: { type: object } }
            text/markdown: {}
            text/html: {}
            text/plain: {}
            image/svg+xml: {}
            application/vnd.openxmlformats-officedocument.wordprocessingml.document: {}
        default: { $ref: '#/components/responses/Refused' }
  /api/brainstorm/sessions/{id}/picture:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      summary: Read a picture that a document shows, or that was pasted into the session
      parameters:
        - { name: document, in: query, description: Not needed for a pasted picture, schema: { $ref: '#/components/schemas/Id' } }
        - name: address
          in: query
          required: true
          description: As the document writes it. For anyone but an editor, the document's present text must show it, unless it was pasted.
          schema: { type: string }
      responses:
        '200':
          description: The picture, as an attachment
          content: { image/png: {}, image/jpeg: {}, image/gif: {}, image/webp: {}, image/svg+xml: {} }
        default: { $ref: '#/components/responses/Refused' }
  /api/changes:
    get:
      x-open-to: account
      summary: List the sessions that changed or were deleted
      parameters:
        - { name: after, in: query, schema: { type: string } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/ChangePage' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/inbox:
    get:
      x-open-to: account
      summary: List what needs the caller, the unread first, up to 200
      responses:
        '200':
          description: Done
          content:
            application/json:
              schema:
                type: object
                properties:
                  unread: { type: integer }
                  entries:
                    type: array
                    items:
                      type: object
                      properties:
                        id: { $ref: '#/components/schemas/Id' }
                        kind: { enum: [review, comment, mention, reply, changes_requested] }
                        session_id: { $ref: '#/components/schemas/Id' }
                        profile_id: { $ref: '#/components/schemas/Id' }
                        by: { type: string }
                        at: { type: string, format: date-time }
                        title: { type: string }
                        excerpt: { type: string }
                        address: { type: string, description: 'Where the app shows it, from `#` on' }
                        read: { type: boolean }
        default: { $ref: '#/components/responses/Refused' }
  /api/inbox/read:
    post:
      x-open-to: account
      summary: Mark some of the caller's entries as read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [ids]
              properties:
                ids: { type: array, items: { $ref: '#/components/schemas/Id' } }
      responses:
        '204': { description: Done }
        default: { $ref: '#/components/responses/Refused' }
  /api/trash:
    get:
      x-open-to: account
      summary: List deleted sessions, each with `deleted_at` and `erased_at`
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: array, items: { $ref: '#/components/schemas/Session' } } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/trash/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    delete:
      x-open-to: owner
      summary: Erase a deleted session for good
      responses:
        '204': { description: Done }
        default: { $ref: '#/components/responses/Refused' }
  /api/trash/{id}/restore:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    post:
      x-open-to: editor
      summary: Take a session out of the trash
      responses:
        '204': { description: Done }
        default: { $ref: '#/components/responses/Refused' }
  /api/workflows:
    get:
      x-open-to: account
      x-agents: too
      summary: List handoffs
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: array, items: { $ref: '#/components/schemas/Workflow' } } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/workflows/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      x-agents: too
      summary: Read a handoff
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Workflow' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/workflows/{id}/progress:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      summary: List what has been built since a handoff, and what has gone stale
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Progress' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/import:
    post:
      x-open-to: editor
      summary: Import a zip, JSON, Word or markdown file
      parameters:
        - { name: name, in: query, description: The file's name, schema: { type: string } }
        - { name: profile_id, in: query, description: By default the served one, schema: { $ref: '#/components/schemas/Id' } }
        - { name: profile_path, in: query, description: The profile's folder instead of its id, schema: { type: string } }
        - { name: manuscript, in: query, description: Cuts markdown and plain text into chapters, schema: { type: string } }
        - { name: session_id, in: query, description: Adds the chapters to this session, schema: { $ref: '#/components/schemas/Id' } }
        - { name: progress, in: query, description: Asks for lines of progress before the report, schema: { type: string } }
      requestBody:
        content: { application/octet-stream: {} }
      responses:
        '200':
          description: The report, also when nothing was readable
          content:
            application/json: { schema: { $ref: '#/components/schemas/ImportReport' } }
            application/x-ndjson:
              schema:
                type: object
                properties:
                  progress:
                    type: object
                    properties: { read_bytes: { type: integer }, total_bytes: { type: integer }, sessions: { type: integer } }
                  report: { $ref: '#/components/schemas/ImportReport' }
        default: { $ref: '#/components/responses/Refused' }
  /api/relay:
    get:
      x-open-to: account
      summary: Describe the relay
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Relay' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/model:
    put:
      x-open-to: relay owner
      summary: Check and choose the model
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/ModelChoice' } } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Model' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/model/list:
    post:
      x-open-to: relay owner
      summary: List a provider's models
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/ModelChoice' } } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/ModelNames' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles:
    get:
      x-open-to: account
      summary: List your projects
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: array, items: { type: object, required: [id, path, role], properties: { id: { $ref: '#/components/schemas/Id' }, path: { type: string }, role: { $ref: '#/components/schemas/Role' } } } } } }
        default: { $ref: '#/components/responses/Refused' }
    post:
      x-open-to: relay owner
      summary: Add a folder as a project
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/NewProfile' } } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Profile' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    delete:
      x-open-to: relay owner
      summary: Take a project off the list, until its folder is added again
      responses:
        '204':
          description: Done
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/paths:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: editor
      summary: Suggest files or folders
      parameters:
        - { name: query, in: query, schema: { type: string } }
        - { name: kind, in: query, schema: { enum: [file, folder] } }
        - { name: within, in: query, description: A folder whose paths come first, schema: { type: string } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Paths' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/progress:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      summary: Count what has been built of each design that was handed off
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: array, items: { $ref: '#/components/schemas/Progress' } } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/example:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    post:
      x-open-to: editor
      summary: Make or find the example sessions, and answer with the design
      responses:
        '201':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Session' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/notes:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    put:
      x-open-to: editor
      summary: Pin notes to a project
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/Notes' } } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Notes' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/settings:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    put:
      x-open-to: owner
      summary: Change those of a project's settings that the body names
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/ProjectSettings' } } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/ProjectSettings' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/graph:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      summary: Get a page of the graph of the sessions that the caller may see
      parameters:
        - { name: cursor, in: query, description: The `next` of the page before, schema: { type: string } }
        - { name: limit, in: query, description: In nodes, schema: { type: integer, minimum: 1, maximum: 5000, default: 2000 } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Graph' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/why:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      x-agents: too
      summary: List the designs and decisions that name a file, a folder or a symbol
      parameters:
        - { name: name, in: query, required: true, schema: { type: string, maxLength: 1000 } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/CodeMentions' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/decisions:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      x-agents: too
      summary: Search the decisions of the project's finished sessions and, for an editor, of its ADRs
      parameters:
        - { name: query, in: query, schema: { type: string } }
        - { name: feature, in: query, description: Adds those of this feature's handoff record, schema: { type: string } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: array, items: { $ref: '#/components/schemas/ProjectDecision' } } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/decisions/{decision_id}/file:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      - { name: decision_id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      - { name: session_id, in: query, description: Tells a fork's rewording from its origin's, schema: { type: string } }
      - { name: feature, in: query, description: For a decision that only this feature's handoff record has, schema: { type: string } }
    get:
      x-open-to: editor
      summary: Read the ADR or the handoff record that has a decision
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: object, properties: { path: { type: string }, text: { type: string } } } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/decisions/{decision_id}/supersede:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      - { name: decision_id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      - { name: session_id, in: query, description: Tells a fork's rewording from its origin's, schema: { type: string } }
      - { name: feature, in: query, description: For a decision that only this feature's handoff record has, schema: { type: string } }
    post:
      x-open-to: editor
      summary: Say that a decision no longer holds, and why
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [reason]
              properties:
                reason: { type: string }
                successor_id: { $ref: '#/components/schemas/Id' }
                successor_session_id: { type: string, description: Empty for a successor that only a file has }
      responses:
        '204': { description: Done }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/decisions/{decision_id}/reinstate:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      - { name: decision_id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      - { name: session_id, in: query, description: Tells a fork's rewording from its origin's, schema: { type: string } }
      - { name: feature, in: query, description: For a decision that only this feature's handoff record has, schema: { type: string } }
    post:
      x-open-to: editor
      summary: Undo the superseding of a decision
      responses:
        '204': { description: Done }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/decisions/{decision_id}/adr:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      - { name: decision_id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      - { name: session_id, in: query, description: Tells a fork's rewording from its origin's, schema: { type: string } }
      - { name: feature, in: query, description: For a decision that only this feature's handoff record has, schema: { type: string } }
    post:
      x-open-to: editor
      summary: Write a decision as the project's next ADR
      responses:
        '201':
          description: Written
          content: { application/json: { schema: { type: object, properties: { path: { type: string } } } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/markdown_files:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: editor
      summary: List the project's markdown files that git does not ignore
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Paths' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/model:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    put:
      x-open-to: relay owner
      summary: Give a project a model of its own
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/ModelChoice' } } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Model' } } }
        default: { $ref: '#/components/responses/Refused' }
    delete:
      x-open-to: relay owner
      summary: Put a project back on the relay's model
      responses:
        '204':
          description: Done
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/reviewer-test:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    post:
      x-open-to: relay owner
      summary: Start testing the project's reviewer, unless a test is running
      requestBody:
        content: { application/json: { schema: { type: object, properties: { model: { type: string, description: "Another model of the same provider. Empty for the conversation's" } } } } }
      responses:
        '202':
          description: It is running
          content: { application/json: { schema: { $ref: '#/components/schemas/ReviewerTest' } } }
        default: { $ref: '#/components/responses/Refused' }
    get:
      x-open-to: relay owner
      summary: Read the last test since the relay started
      parameters:
        - { name: after, in: query, schema: { type: integer }, description: Wait up to 20 seconds while just this many reviews have ended }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/ReviewerTest' } } }
        default: { $ref: '#/components/responses/Refused' }
    delete:
      x-open-to: relay owner
      summary: Stop the test
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/ReviewerTest' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/members:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: viewer
      summary: List a project's members
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: array, items: { $ref: '#/components/schemas/Member' } } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/members/{name}:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      - { name: name, in: path, required: true, schema: { type: string } }
    put:
      x-open-to: owner
      summary: Give an account a role in a project
      requestBody:
        content: { application/json: { schema: { type: object, required: [role], properties: { role: { $ref: '#/components/schemas/Role' }, new: { type: boolean, description: Refuse someone who is a member already } } } } }
      responses:
        '204':
          description: Done
        default: { $ref: '#/components/responses/Refused' }
    delete:
      x-open-to: owner
      summary: Take someone out of a project
      responses:
        '204':
          description: Done
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/audit:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: owner
      summary: Read a project's audit trail, newest first
      parameters:
        - { name: before, in: query, schema: { type: integer } }
        - { name: limit, in: query, schema: { type: integer } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: array, items: { $ref: '#/components/schemas/AuditEntry' } } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/profiles/{id}/audit/export:
    parameters:
      - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    get:
      x-open-to: owner
      summary: Export a project's audit trail
      responses:
        '200':
          description: Done
          content: { text/csv: { schema: { type: string } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/audit:
    get:
      x-open-to: relay owner
      summary: Read the relay's audit trail, newest first
      parameters:
        - { name: before, in: query, schema: { type: integer } }
        - { name: limit, in: query, schema: { type: integer } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: array, items: { $ref: '#/components/schemas/AuditEntry' } } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/audit/export:
    get:
      x-open-to: relay owner
      summary: Export the relay's audit trail
      responses:
        '200':
          description: Done
          content: { text/csv: { schema: { type: string } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/users:
    get:
      x-open-to: relay owner
      summary: List the accounts
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: array, items: { $ref: '#/components/schemas/Member' } } } }
        default: { $ref: '#/components/responses/Refused' }
    post:
      x-open-to: relay owner
      summary: Invite someone
      requestBody:
        content: { application/json: { schema: { type: object, required: [name], properties: { name: { type: string }, profile_id: { $ref: '#/components/schemas/Id' }, role: { $ref: '#/components/schemas/Role' } } } } }
      responses:
        '201':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Link' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/users/{name}:
    parameters:
      - { name: name, in: path, required: true, schema: { type: string } }
    delete:
      x-open-to: relay owner
      summary: Close an account
      responses:
        '204':
          description: Done
        default: { $ref: '#/components/responses/Refused' }
  /api/users/{name}/reset:
    parameters:
      - { name: name, in: path, required: true, schema: { type: string } }
    post:
      x-open-to: relay owner
      summary: Make a link at which a new password is set
      responses:
        '201':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Link' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/users/{name}/sign-out:
    parameters:
      - { name: name, in: path, required: true, schema: { type: string } }
    post:
      x-open-to: relay owner
      summary: End an account's sign-ins, tokens and links
      responses:
        '204':
          description: Done
        default: { $ref: '#/components/responses/Refused' }
  /api/users/{name}/budget:
    parameters:
      - { name: name, in: path, required: true, schema: { type: string } }
    put:
      x-open-to: relay owner
      summary: Set an account's tokens a day
      requestBody:
        content: { application/json: { schema: { type: object, properties: { tokens_per_day: { type: [integer, 'null'] } } } } }
      responses:
        '204':
          description: Done
        default: { $ref: '#/components/responses/Refused' }
  /api/account:
    get:
      x-open-to: account
      summary: Describe your own account
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Account' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/account/password:
    put:
      x-open-to: account
      summary: Change your password
      requestBody:
        content: { application/json: { schema: { type: object, required: [password], properties: { current: { type: string }, password: { type: string } } } } }
      responses:
        '204':
          description: Done
        default: { $ref: '#/components/responses/Refused' }
  /api/account/tokens:
    post:
      x-open-to: account
      summary: Make an API token or, with `agent_profile_id`, a coding agent's token for that project
      requestBody:
        content: { application/json: { schema: { type: object, required: [label], properties: { label: { type: string }, agent_profile_id: { type: string } } } } }
      responses:
        '201':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Credential' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/account/credentials/{credential_id}:
    parameters:
      - { name: credential_id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
    delete:
      x-open-to: account
      summary: Revoke one of your sign-ins or tokens
      responses:
        '204':
          description: Done
        default: { $ref: '#/components/responses/Refused' }
  /api/account/phone-link:
    post:
      x-open-to: account
      summary: Make a link that signs another device in
      responses:
        '201':
          description: Done
          content: { application/json: { schema: { $ref: '#/components/schemas/Link' } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/index:
    get:
      x-open-to: account
      summary: List the routes and the types of command
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: object, required: [routes, commands], properties: { routes: { type: array, items: { type: string } }, commands: { type: array, items: { type: string } } } } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/sign-in/invitation:
    post:
      x-open-to: anyone
      summary: Say whom an invitation or a reset link is for
      security: []
      requestBody:
        content: { application/json: { schema: { type: object, required: [invitation], properties: { invitation: { type: string } } } } }
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: object, required: [name], properties: { name: { type: string } } } } }
        default: { $ref: '#/components/responses/Refused' }
  /api/sign-in:
    get:
      x-open-to: anyone
      summary: Say whether anyone has a password
      security: []
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: object, required: [passwords], properties: { passwords: { type: boolean } } } } }
        default: { $ref: '#/components/responses/Refused' }
    post:
      x-open-to: anyone
      summary: Sign in, and get a cookie
      security: []
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/SignIn' } } }
      responses:
        '204':
          description: Done
        default: { $ref: '#/components/responses/Refused' }
  /api/sign-out:
    post:
      x-open-to: account
      summary: End this sign-in
      responses:
        '204': { description: Done }
        default: { $ref: '#/components/responses/Refused' }
  /healthz:
    get:
      x-open-to: anyone
      summary: Check that the relay is up
      security: []
      responses:
        '200':
          description: Done
          content: { application/json: { schema: { type: object } } }
        '503':
          description: It is draining
          content: { application/json: { schema: { type: object } } }
        default: { $ref: '#/components/responses/Refused' }
  /metrics:
    get:
      x-open-to: relay owner
      summary: Read the relay's figures, in Prometheus's text format
      responses:
        '200':
          description: Done
          content: { text/plain: { schema: { type: string } } }
        default: { $ref: '#/components/responses/Refused' }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  responses:
    Refused:
      description: The message says what to do
      content: { application/json: { schema: { $ref: '#/components/schemas/Error' } } }
  schemas:
    ImportReport:
      type: object
      additionalProperties:
        description: The number of entries with each outcome, and the totals of messages, ideas and documents
        type: integer
      properties:
        warnings: { type: array, items: { type: string } }
        entries:
          type: array
          items:
            type: object
            properties:
              outcome: { enum: [imported, extended, copied, unchanged, skipped, unreadable] }
              file: { type: string }
              title: { type: string }
              session_id: { type: string }
              messages: { type: integer }
              ideas: { type: integer }
              documents: { type: integer }
              reason: { type: string }
              warnings: { type: array, items: { type: string } }
    Id: { type: string, format: uuid }
    Failure:
      type: object
      required: [code, message]
      properties:
        code: { type: string }
        message: { type: string }
        retry_after: { type: integer, description: Seconds }
    Error:
      type: object
      required: [error]
      properties:
        error: { $ref: '#/components/schemas/Failure' }
    Session:
      type: object
      required: [id, profile_id, status, topic, playbook, created_at, updated_at]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        profile_id: { $ref: '#/components/schemas/Id' }
        driver_session_id: { type: [string, 'null'] }
        documents:
          type: array
          description: Only in a list with `include=documents`. `gate` is the gate's state
          items: { type: object, required: [id, type, path, title, gate] }
        status: { enum: [active, ready_for_handoff, completed, failed] }
        topic: { type: string }
        playbook: { type: string }
        feature_path: { type: [string, 'null'] }
        phase: { enum: [understand, explore, design, write] }
        created_at: { type: string, format: date-time }
        updated_at: { type: string, format: date-time }
        author: { type: string }
        private: { type: boolean }
    Message:
      type: object
      required: [id, role, content, parts, sequence, created_at]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        role: { enum: [user, assistant] }
        content: { type: string }
        parts: { type: array, description: AI SDK UIMessage parts }
        sequence: { type: integer }
        created_at: { type: string, format: date-time }
        queued: { type: boolean }
        model: { type: string }
        usage: { $ref: '#/components/schemas/Usage' }
        cost_microdollars: { type: integer, description: 'In millionths of a US dollar, as far as providers tell it' }
        replaced: { type: boolean }
        had_no_tools: { type: boolean }
        saw_no_pictures: { type: boolean }
        interrupted: { type: boolean }
        ending: { enum: [complete, question, stopped, interrupted, failed] }
        error: { $ref: '#/components/schemas/Failure' }
    Usage:
      type: object
      properties:
        input_tokens: { type: integer }
        cached_tokens: { type: integer, description: A part of the input }
        output_tokens: { type: integer }
    Issue:
      type: object
      required: [severity, description, location]
      properties:
        evidence: { type: array, items: { $ref: '#/components/schemas/Evidence' } }
        source: { enum: [model, code, both], description: '`both` is a reference that code did not find and the reviewer calls wrong' }
        reference: { type: string, description: 'The reference that it is about, if any' }
        severity: { enum: [blocker, warning, note] }
        description: { type: string }
        location: { type: string }
        remains: { type: boolean, description: The review before found it too }
        dismissal: { type: string, description: Why a person set this blocker aside; empty if nobody did }
        found_in: { type: string, description: 'The version in which a blocker was found, if this text has had no verdict since; otherwise empty' }
    Gate:
      type: object
      required: [state, issues, summary]
      properties:
        state: { enum: [unreviewed, reviewing, blocked, passed, skipped, unavailable] }
        issues: { type: array, items: { $ref: '#/components/schemas/Issue' } }
        summary: { type: string }
        failure: { type: string }
        raw_reply: { type: string }
        review_id: { type: string }
        version_id: { type: string }
        earlier: { type: array, items: { $ref: '#/components/schemas/Issue' }, description: What the review before found }
        fixed: { type: array, items: { $ref: '#/components/schemas/Issue' }, description: Those of them that are gone }
        checked:
          type: object
          description: What the review checked the document against. Missing if the code was not checked
          properties:
            commit: { type: string, description: Empty without git }
            dirty: { type: boolean, description: Code in the working tree differed from that commit }
            references: { type: array, items: { type: object }, description: 'Each claim once, with its status and the hash of each target' }
            judgements: { type: array, items: { type: object, properties: { text: { type: string }, is: { enum: [new, external, wrong] } } } }
            files: { type: array, items: { type: string }, description: Those of which the reviewer was shown something }
            gone_since: { type: array, items: { type: string }, description: The references whose loss made the review due again }
        story:
          type: object
          description: What the review checked a story against
          properties:
            cards: { type: array, items: { $ref: '#/components/schemas/VersionRef' } }
            chapters: { type: integer }
    FoundationState:
      type: object
      required: [id]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        version_id: { type: string, description: Of a card }
        text: { type: string, description: "Of one of the session's decisions, with its kind" }
        gone: { type: boolean, description: 'It is hidden, removed or superseded' }
    ChangedFoundation:
      type: object
      properties:
        kind: { enum: [card, decision, standing_decision] }
        change: { enum: [edited, hidden, removed, superseded] }
        firm: { type: boolean, description: 'The document was made from it, names it or uses it' }
        label: { type: string }
        before: { $ref: '#/components/schemas/FoundationState' }
        now: { $ref: '#/components/schemas/FoundationState' }
    Evidence:
      type: object
      required: [path, quote, verified]
      properties:
        path: { type: string }
        quote: { type: string }
        line: { type: integer }
        verified: { type: boolean, description: The relay found the quote there }
        origin:
          type: object
          description: Where the quote was looked for, if not in a file
          properties: { kind: { enum: [document, card, chapter, decision] }, id: { type: string } }
    Implementation:
      type: object
      required: [running, deviations]
      properties:
        running: { type: string, description: The id of the task that is checking it. Empty if none is }
        last_check: { type: object, description: 'Its summary, base, commit, changed_files and files_left_out' }
        error: { type: object, description: Why the latest check gave nothing }
        deviations:
          type: array
          items:
            type: object
            properties:
              id: { $ref: '#/components/schemas/Id' }
              description: { type: string }
              design: { $ref: '#/components/schemas/Evidence' }
              evidence: { type: array, items: { $ref: '#/components/schemas/Evidence' } }
              reporter: { type: object, description: Its kind and name }
              state: { enum: [open, accepted, noted, refused] }
              answer: { type: string, description: 'The decision, the note, or why it was refused' }
              settled_by: { type: string }
    Decision:
      type: object
      required: [id, kind, text, message_id]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        kind: { enum: [chosen, rejected, assumed] }
        text: { type: string }
        message_id: { type: string, description: Empty if the conversation had not begun }
        card_id: { type: [string, 'null'], description: The card that a choice between options chose or rejected }
        comparison_id: { type: [string, 'null'] }
    GraphNode:
      type: object
      required: [id, kind, label]
      properties:
        id: { type: string }
        kind: { enum: [message, question, option, decision, request, idea, document, version, comment, review, finding, sign_off, handoff, commit, deviation, fork, session] }
        label: { type: string, description: One line. Empty where the log has no words for it }
        seq: { type: integer, description: Of the event that made it }
        at: { type: string, format: date-time }
        by: { type: object, properties: { kind: { type: string }, name: { type: string } } }
        status: { enum: [chosen, rejected, assumed, passed, blocked, skipped, failed, current] }
        fate: { enum: [superseded, removed, hidden, combined, replaced, dismissed, resolved] }
        number: { type: integer, description: Of a version }
        group: { type: string, description: The node that it folds into }
        opens:
          type: object
          properties:
            session_id: { type: string }
            message_id: { type: string }
            artifact_id: { type: string }
            version_id: { type: string }
            item_id: { type: string }
    Graph:
      type: object
      required: [nodes, edges]
      properties:
        nodes: { type: array, items: { $ref: '#/components/schemas/GraphNode' } }
        edges:
          type: array
          description: Those that lead to this page's nodes, from cause to result
          items:
            type: object
            required: [from, to, kind]
            properties:
              from: { type: string }
              to: { type: string }
              kind: { enum: [followed, asked, offered, answered, settled, informed, given, wrote, source, began, revised, judged, found, fixed, cleared, handed_off, pinned, built, superseded, forked, continued, holds] }
              seq: { type: integer, description: Of the event that it rests on }
        next: { type: string, description: Missing on the last page }
    WhyChoice:
      type: object
      properties:
        decisions: { type: array, items: { $ref: '#/components/schemas/GraphNode' } }
        question: { $ref: '#/components/schemas/GraphNode' }
        options: { type: array, items: { $ref: '#/components/schemas/GraphNode' } }
    Why:
      type: object
      required: [sentence, steps]
      properties:
        sentence: { type: string }
        start: { type: integer }
        end: { type: integer }
        steps:
          type: array
          description: The last version that brought it in comes first. An empty list in a step means that nothing is recorded
          items:
            type: object
            properties:
              version: { $ref: '#/components/schemas/GraphNode' }
              role: { enum: [wrote, put_back, carried] }
              replaced: { type: string }
              asked_by: { type: array, items: { $ref: '#/components/schemas/GraphNode' } }
              decided_in_turn: { type: array, items: { $ref: '#/components/schemas/WhyChoice' } }
              standing: { type: array, items: { $ref: '#/components/schemas/WhyChoice' } }
              read:
                type: array
                items:
                  type: object
                  description: A file has a `path`, and a card or a document has an `artifact_id`
                  properties:
                    path: { type: string }
                    line: { type: integer }
                    earlier: { type: boolean }
                    message_id: { type: string }
                    artifact_id: { type: string }
                    version_id: { type: string }
                    title: { type: string }
    CodeMentions:
      type: object
      required: [designs]
      properties:
        name: { type: string }
        designs:
          type: array
          items:
            type: object
            properties:
              title: { type: string }
              path: { type: string }
              session_id: { type: string, description: Empty if only a file has it }
              artifact_id: { type: string }
              count: { type: integer }
              mentions:
                type: array
                maxItems: 5
                items: { type: object, properties: { text: { type: string }, line: { type: integer }, sentence: { type: string } } }
        decisions: { type: array, items: { $ref: '#/components/schemas/ProjectDecision' } }
        more: { type: boolean, description: A list was cut at 100 }
    ProjectDecision:
      type: object
      required: [id, kind, text, session_id]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        kind: { enum: [chosen, rejected, assumed] }
        text: { type: string }
        session_id: { type: string, description: Empty if only a file has it }
        topic: { type: string, description: "The session's, or the file's title" }
        date: { type: string }
        feature_path: { type: string }
        path: { type: string, description: The ADR or the handoff record that has it }
        private: { type: boolean }
        superseded_by:
          type: object
          description: Only if it no longer holds
          properties:
            author: { type: string, description: Empty if the status of its ADR says so }
            at: { type: integer, description: Milliseconds since 1970 }
            reason: { type: string }
            successor_id: { type: string }
            successor_session_id: { type: string }
        successor_text: { type: string }
    FileState:
      type: object
      required: [version_id, pause]
      properties:
        version_id: { type: string, description: What the file last held }
        branch: { type: string }
        problem: { type: string, description: Why the file cannot be read or written }
        pause: { enum: [none, missing, branch_changed, write_undone] }
        held: { type: string, description: The version that keeps a paused file's text }
        deferred: { type: boolean, description: The document is private and has no file yet }
        has_handoff_record: { type: boolean, description: The file is part of a handed-off feature and is written only on a Yes }
    VersionRef:
      type: object
      required: [artifact_id, version_id]
      properties:
        artifact_id: { $ref: '#/components/schemas/Id' }
        version_id: { $ref: '#/components/schemas/Id' }
    Document:
      type: object
      required: [id, session_id, type, path, title, created_at, head, gate]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        session_id: { $ref: '#/components/schemas/Id' }
        type: { enum: [design, brainstorm, adr, spec, readme, plan, chapter] }
        path: { type: string }
        title: { type: string }
        created_at: { type: string, format: date-time }
        head: { $ref: '#/components/schemas/Id' }
        status: { enum: [original, user-edited, ai-enhanced, multi-edited] }
        conflict: { type: boolean }
        locks: { type: array, items: { type: string } }
        sources: { type: array, items: { $ref: '#/components/schemas/VersionRef' } }
        gate: { $ref: '#/components/schemas/Gate' }
        changed_foundations: { type: array, items: { $ref: '#/components/schemas/ChangedFoundation' } }
        implementation: { $ref: '#/components/schemas/Implementation' }
        implementer_notes: { type: string, description: 'The deviations that are noted, as markdown' }
        file: { $ref: '#/components/schemas/FileState' }
        sign_offs: { type: array, items: { $ref: '#/components/schemas/SignOff' } }
        approvals: { type: integer, description: Those that count towards the required ones }
        changes_requested: { type: boolean }
        review_requests: { type: array, items: { type: object, properties: { reviewer: { type: string }, asked_by: { type: string }, seq: { type: integer } } } }
    SignOff:
      type: object
      properties:
        author: { type: string }
        verdict: { enum: [approve, request_changes, withdraw] }
        version_id: { $ref: '#/components/schemas/Id' }
        version_number: { type: integer }
        text: { type: string }
        current: { type: boolean, description: It is of the text that the document has now }
        replaced: { type: boolean }
        imported: { type: boolean }
        counts: { type: boolean }
        overridden_by: { type: string }
        override_reason: { type: string }
    Comment:
      type: object
      description: comments.md explains each field
      required: [id, artifact_id, quote, start, end, state, detached, messages]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        artifact_id: { $ref: '#/components/schemas/Id' }
        quote: { type: string }
        start: { type: integer }
        end: { type: integer }
        state: { enum: [open, resolved] }
        detached: { type: boolean }
        reworded: { type: boolean }
        on_title: { type: boolean }
        replacement: { type: string }
        resolved_by: { type: string }
        applied_in: { $ref: '#/components/schemas/Id' }
        answer: { type: object, properties: { version_id: { $ref: '#/components/schemas/Id' }, before: { type: string }, after: { type: string } } }
        messages:
          type: array
          items: { type: object, required: [author, text], properties: { id: { type: string }, author: { type: string }, author_kind: { type: string }, at: { type: string }, text: { type: string } } }
    Transform:
      type: object
      required: [type, name, actor, at]
      properties:
        type: { enum: [human, llm] }
        name: { type: string }
        actor: { type: string }
        at: { type: string, format: date-time }
        model: { type: string }
        message_id: { type: string }
        automatic: { type: boolean }
        execution_context: { type: object }
    Idea:
      type: object
      required: [id, collection_id, index, head, title, body, status, edit_history, conflict]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        collection_id: { $ref: '#/components/schemas/Id' }
        index: { type: integer }
        number: { type: [integer, 'null'], description: As on screen; null when hidden }
        head: { $ref: '#/components/schemas/Id' }
        title: { type: string }
        body: { type: string }
        status: { enum: [original, user-edited, ai-enhanced, multi-edited] }
        edit_history: { type: array, items: { $ref: '#/components/schemas/Transform' } }
        conflict: { type: boolean }
        starred: { type: boolean }
        hidden: { type: boolean }
        pinned: { type: boolean }
        kind: { enum: [idea, option, character, place, rule, event] }
        tags: { type: array, items: { type: string } }
        aliases: { type: array, items: { type: string } }
        locks: { type: array, items: { type: string } }
        sources: { type: array, items: { $ref: '#/components/schemas/VersionRef' } }
        error: { type: [object, 'null'], description: Why its last AI edit failed }
    Comparison:
      type: object
      required: [id, question, artifact_ids, criteria, cells]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        question: { type: string }
        artifact_ids: { type: array, items: { $ref: '#/components/schemas/Id' } }
        criteria:
          type: array
          items: { type: object, properties: { id: { type: string }, name: { type: string } } }
        cells:
          type: array
          items:
            type: object
            properties:
              artifact_id: { $ref: '#/components/schemas/Id' }
              criterion_id: { type: string }
              text: { type: string }
              by_model: { type: boolean }
    ProposedCard:
      type: object
      required: [id, kind, title, aliases, body, source]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        kind: { enum: [character, place, rule, event] }
        title: { type: string }
        aliases: { type: array, items: { type: string } }
        body: { type: string }
        source: { $ref: '#/components/schemas/VersionRef' }
        model: { type: string }
    Version:
      type: object
      required: [id, parents, title, body, transform]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        parents: { type: array, items: { $ref: '#/components/schemas/Id' } }
        title: { type: string }
        body: { type: string }
        transform: { $ref: '#/components/schemas/Transform' }
    Event:
      type: object
      required: [event_type, session_id, seq, data]
      properties:
        event_type: { type: string }
        session_id: { $ref: '#/components/schemas/Id' }
        seq: { type: integer }
        id: { $ref: '#/components/schemas/Id' }
        command_id: { $ref: '#/components/schemas/Id' }
        at: { type: string, format: date-time }
        actor: { type: object }
        format: { type: integer }
        data: { type: object }
    Workflow:
      type: object
      required: [id, session_id, feature_path, mode, target, status]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        session_id: { $ref: '#/components/schemas/Id' }
        artifact_path: { type: string }
        version_id: { $ref: '#/components/schemas/Id' }
        feature_path: { type: string }
        mode: { enum: [standard, full] }
        target: { type: string }
        updates: { type: boolean, description: Its folder was there already }
        target_kind: { enum: [feature, spec-kit, openspec, http, command] }
        issue: { type: object, properties: { title: { type: string }, description: { type: string } } }
        decisions: { type: array, items: { type: object } }
        sha256: { type: string, description: Of the reviewed text }
        files: { type: array, items: { type: object, properties: { path: { type: string }, sha256: { type: string } } } }
        output: { type: string, description: What the service or the program said }
        prompt: { type: string }
        command: { type: string }
        status: { enum: [pending, created, failed] }
        gate: { $ref: '#/components/schemas/Gate' }
        error: { $ref: '#/components/schemas/Failure' }
        created_at: { type: string, format: date-time }
    ReviewerTest:
      type: object
      required: [state, model, total, score, trust, usage]
      properties:
        state: { enum: [none, running, done, stopped, failed] }
        model: { type: string }
        total: { type: integer, description: How many reviews it makes in all }
        score:
          type: object
          properties:
            faults:
              type: object
              properties:
                total: { type: integer }
                blocked: { type: integer }
                warned: { type: integer }
                by_code: { type: integer }
                by_model: { type: integer }
                by_both: { type: integer }
                waved_off: { type: integer }
                told_apart: { type: integer }
            sound: { type: integer }
            sound_blocked: { type: integer }
            unreadable: { type: integer }
            failed: { type: integer }
        trust: { enum: [unknown, unreadable, blocks_sound, misses_faults, mixed, good] }
        usage: { $ref: '#/components/schemas/Usage' }
        error: { $ref: '#/components/schemas/Failure' }
    Model:
      type: object
      required: [driver, model, base_url, has_key]
      properties:
        driver: { type: string }
        model: { type: string }
        base_url: { type: string }
        has_key: { type: boolean }
        keyed_addresses: { type: array, items: { type: string } }
        readiness:
          type: object
          properties:
            stage: { enum: [ready, installing, downloading, loading, failed] }
            done_bytes: { type: integer }
            total_bytes: { type: integer }
            problem: { type: string }
    ModelNames:
      type: object
      required: [models]
      properties:
        models: { type: array, items: { type: string } }
    Fork:
      type: object
      required: [message_id]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        message_id: { $ref: '#/components/schemas/Id' }
    NewProfile:
      type: object
      required: [path]
      properties:
        path: { type: string }
    NewSession:
      type: object
      properties:
        id: { $ref: '#/components/schemas/Id' }
        profile_id: { $ref: '#/components/schemas/Id' }
        topic: { type: string }
        playbook: { type: string }
        feature: { type: string }
        private: { type: boolean }
    SessionDetail:
      type: object
      required: [session, messages, artifacts, ideas, decisions, seq]
      properties:
        session: { $ref: '#/components/schemas/Session' }
        messages: { type: array, items: { $ref: '#/components/schemas/Message' } }
        artifacts: { type: array, items: { $ref: '#/components/schemas/Document' } }
        ideas: { type: array, items: { $ref: '#/components/schemas/Idea' } }
        comparisons: { type: array, items: { $ref: '#/components/schemas/Comparison' } }
        proposed_cards: { type: array, items: { $ref: '#/components/schemas/ProposedCard' } }
        decisions: { type: array, items: { $ref: '#/components/schemas/Decision' } }
        comments: { type: array, items: { $ref: '#/components/schemas/Comment' } }
        tasks: { type: array, items: { type: object } }
        focus: { type: string }
        usage: { $ref: '#/components/schemas/Usage' }
        cost_microdollars: { type: integer, description: 'In millionths of a US dollar, as far as providers tell it' }
        summarised_messages: { type: integer }
        seq: { type: integer }
    NewMessage:
      type: object
      required: [content]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        content: { type: string }
        attachments: { type: array, items: { type: object, properties: { name: { type: string }, text: { type: string } } } }
        pictures: { type: array, maxItems: 10, items: { $ref: '#/components/schemas/PastedPicture' } }
        files: { type: array, items: { type: string }, description: Paths in the project }
    Sent:
      type: object
      required: [message_id]
      properties:
        message_id: { $ref: '#/components/schemas/Id' }
        seq: { type: integer }
    Handoff:
      type: object
      required: [artifact_path]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        artifact_path: { type: string }
        version_id: { $ref: '#/components/schemas/Id' }
        mode: { enum: [standard, full] }
        target: { type: string, description: A name from the relay's targets. By default the profile's }
        update_feature: { type: boolean, description: Updates the preview's other_feature_path instead of making a new folder }
        draft_id: { $ref: '#/components/schemas/Id' }
        issue: { type: object, properties: { title: { type: string }, description: { type: string } } }
    HandoffPreview:
      type: object
      required: [target, feature_path, updates, draft_id, files, message]
      properties:
        target: { type: string }
        feature_path: { type: string }
        updates: { type: boolean }
        pictures: { type: array, items: { type: string }, description: The paths of the pasted pictures that go with the text }
        other_feature_path: { type: string, description: A folder that holds another of the session's documents }
        kept_issue: { type: object, description: What was typed for the handoff that this one follows, properties: { title: { type: string }, description: { type: string } } }
        publishes: { type: boolean, description: The session is private and others will be able to read this }
        draft_id: { type: string }
        files: { type: array, items: { type: object, properties: { path: { type: string }, text: { type: string } } } }
        message: { type: string }
    HandedOff:
      type: object
      required: [workflow_id, status, feature_path]
      properties:
        workflow_id: { $ref: '#/components/schemas/Id' }
        status: { type: string }
        feature_path: { type: string }
        seq: { type: integer }
    Command:
      type: object
      required: [id, type]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        type:
          enum: [create_session, rename_session, set_private, set_playbook, set_feature, set_focus, send_message, stop_turn,
            retry_turn, regenerate, write_document, add_document, add_picture, open_document, restore_file, add_decision, edit_decision,
            remove_decision, supersede_decision, reinstate_decision, generate_ideas, add_ideas, mark_idea, edit, ai_edit, combine_ideas, expand_idea, set_head, merge,
            add_comment, reply_comment, resolve_comment, apply_comment, send_comments, sign_off, override_request, request_review,
            submit_plan, keep_finding,
            move_idea, compare_ideas, edit_comparison, fill_comparison, choose_option, propose_cards, settle_proposals,
            write_chapter, place_chapter,
            check_implementation, report_deviation, settle_deviation,
            confirm_document, update_document,
            propose_merge, lock, unlock, review, skip_review, decline, dismiss_blocker, draft_spec, handoff, stop_handoff, reopen,
            withdraw_message]
        format: { type: integer }
        account_id: { type: string, description: Refused with 401 if another account is signed in }
        audience: { type: array, items: { type: string }, description: Refused with 409 if anyone else can read the session }
    EventCursor:
      type: object
      properties:
        seq: { type: integer }
        event_id: { type: string }
    PastedPicture:
      type: object
      required: [data]
      properties:
        data: { type: string, contentEncoding: base64, description: 'A PNG, JPEG, GIF or WebP of at most 3.75 MB' }
        name: { type: string }
    PutBack:
      type: object
      required: [id, steps]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        private: { type: boolean, description: 'The session is made private first, or nothing is put back' }
        profile_id: { type: string, description: 'For a session that has to be made again, as are the next three' }
        fallback_profile_id: { type: string, description: 'Where it is made, as a private one, if its project is gone' }
        author: { type: string }
        playbook: { type: string }
        picture: { $ref: '#/components/schemas/PastedPicture' }
        steps:
          type: array
          items:
            type: object
            description: Has a command or events. shared/restore/restore_plan.hpp describes each field
            required: [id, origin]
            properties:
              id: { $ref: '#/components/schemas/Id' }
              origin: { $ref: '#/components/schemas/EventCursor' }
              command: { oneOf: [{ $ref: '#/components/schemas/Command' }, { type: 'null' }] }
              events: { type: array, items: { $ref: '#/components/schemas/Event' } }
              previous: { type: string }
              is_last_move: { type: boolean }
              locks: { type: array, items: { type: string } }
              last_text: { type: string }
    Holdings:
      type: object
      properties:
        logs:
          type: array
          items:
            type: object
            required: [session_id, end]
            properties:
              session_id: { $ref: '#/components/schemas/Id' }
              end: { $ref: '#/components/schemas/EventCursor' }
        notes:
          type: array
          items:
            type: object
            required: [profile_id, saved_at]
            properties:
              profile_id: { $ref: '#/components/schemas/Id' }
              saved_at: { type: integer }
              base: { type: string, description: 'In an answer to a member, the last notes that the relay has from before these' }
    Accepted:
      type: object
      required: [seq]
      properties:
        seq: { type: integer }
    EventPage:
      type: object
      required: [events, seq, more]
      properties:
        events: { type: array, items: { $ref: '#/components/schemas/Event' } }
        seq: { type: integer }
        more: { type: boolean }
    References:
      type: object
      properties:
        path: { type: string }
        base: { type: [string, 'null'], description: A commit. Null if the base is the working tree. }
        is_about_code: { type: boolean }
        references: { type: array, items: { type: object }, description: As `stemma check --format json` gives them. }
    ModelCall:
      type: object
      description: A list gives only the first four properties.
      properties:
        id: { type: string }
        kind:
          enum: [chat, write_document, write_chapter, review, oracle, summary, chapter_summary, generate, edit, combine,
                 expand, propose_merge, draft_spec, check_implementation, compare, propose_cards, other]
        seq: { type: integer }
        created_at: { type: string, format: date-time }
        budget_bytes: { type: integer }
        items:
          type: array
          items:
            type: object
            properties:
              kind: { enum: [notes, guide, decision, standing_decision, card, document, chapter, file, lock, finding, comment, map] }
              id: { type: string }
              version_id: { type: string }
              label: { type: string, description: 'For findings and comments, their number. Empty for a decision that the caller may not see' }
              why: { enum: [always, named, pinned, relevant] }
              as: { enum: [whole, shortened, left_out] }
        unlisted:
          type: array
          items:
            type: object
            properties:
              kind: { type: string }
              as: { enum: [whole, shortened, left_out] }
              count: { type: integer }
    CodePage:
      type: object
      properties:
        path: { type: string }
        first_line: { type: integer }
        line_count: { type: integer }
        lines: { type: array, items: { type: string } }
        is_cut: { type: boolean }
        entries: { type: array, items: { type: string }, description: Of a folder. }
        changes:
          type: array
          items:
            type: object
            properties: { line: { type: integer }, added: { type: integer }, removed: { type: array, items: { type: string } } }
    Progress:
      type: object
      properties:
        workflow_id: { $ref: '#/components/schemas/Id' }
        base: { type: string }
        built: { type: integer }
        to_build: { type: integer }
        gone: { type: integer }
        changed: { type: integer }
        references: { type: array, items: { type: object }, description: Only for one handoff. Each also has a `standing`. }
    Lineage:
      type: object
      required: [head, versions]
      properties:
        head: { $ref: '#/components/schemas/Id' }
        versions: { type: array, items: { $ref: '#/components/schemas/Version' } }
        conflicts: { type: array, items: { $ref: '#/components/schemas/Id' } }
        sources: { type: array, items: { $ref: '#/components/schemas/VersionRef' } }
    Change:
      type: object
      required: [session_id, deleted]
      properties:
        session_id: { $ref: '#/components/schemas/Id' }
        deleted: { type: boolean }
        end:
          description: The log's last event, unless the session is erased
          type: object
          properties: { seq: { type: integer }, event_id: { $ref: '#/components/schemas/Id' } }
        session: { oneOf: [{ $ref: '#/components/schemas/Session' }, { type: 'null' }] }
    ChangePage:
      type: object
      required: [changes, cursor, more]
      properties:
        changes: { type: array, items: { $ref: '#/components/schemas/Change' } }
        cursor: { type: string }
        more: { type: boolean }
    Profile:
      type: object
      required: [id, name, path, notes]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        name: { type: string }
        path: { type: string }
        role: { $ref: '#/components/schemas/Role' }
        shared: { type: boolean }
        model: { oneOf: [{ $ref: '#/components/schemas/Model' }, { type: 'null' }] }
        playbooks: { type: array, items: { type: object } }
        readers: { type: array, items: { type: string }, description: The names of all who can read its shared sessions }
        viewers: { type: array, items: { type: string }, description: Those readers who cannot comment or sign off }
        notes: { type: string }
        notes_saved_at: { type: integer, description: In milliseconds since 1970; names this save of the notes }
        settings: { $ref: '#/components/schemas/ProjectSettings' }
        checkout: { type: object, properties: { branch: { type: string }, commit: { type: string } } }
        active_feature: { type: [string, 'null'] }
    ProjectSettings:
      type: object
      properties:
        document_folders: { type: array, minItems: 1, items: { type: string } }
        reviewer_model: { type: string }
        default_target: { type: string }
        disabled_playbooks: { type: array, items: { type: string } }
        disabled_tools: { type: array, items: { type: string } }
        required_approvals: { type: integer, minimum: 0, maximum: 5 }
        tell_model_names: { type: boolean }
    Paths:
      type: object
      required: [paths]
      properties:
        paths: { type: array, maxItems: 5000, items: { type: string } }
    Relay:
      type: object
      required: [profile, model, playbooks, limits]
      properties:
        account: { type: object, properties: { id: { $ref: '#/components/schemas/Id' }, name: { type: string } } }
        hosted: { type: boolean }
        left_profile_ids: { type: array, items: { $ref: '#/components/schemas/Id' } }
        profile: { oneOf: [{ $ref: '#/components/schemas/Profile' }, { type: 'null' }] }
        profiles: { type: array, items: { $ref: '#/components/schemas/Profile' } }
        opened_profile_id: { $ref: '#/components/schemas/Id' }
        model: { $ref: '#/components/schemas/Model' }
        model_offers: { type: object }
        playbooks: { type: array, items: { type: object } }
        targets: { type: array, items: { type: object, properties: { name: { type: string }, kind: { type: string } } } }
        limits: { type: object }
    ModelChoice:
      type: object
      required: [driver]
      properties:
        driver: { enum: [local, claude-cli, anthropic, openai] }
        model: { type: string }
        base_url: { type: string }
        api_key: { type: string }
    Notes:
      type: object
      required: [notes]
      properties:
        notes: { type: string }
        base: { type: string }
    SignIn:
      description: A token or a phone link's secret; a name and a password; or an invitation and a new password
      type: object
      properties:
        token: { type: string }
        name: { type: string }
        password: { type: string }
        invitation: { type: string }
    Role: { enum: [viewer, commenter, editor, owner] }
    Member:
      type: object
      required: [name, status]
      properties:
        name: { type: string }
        status: { enum: [invited, active, removed] }
        role: { $ref: '#/components/schemas/Role' }
        roles: { type: object, description: By profile, additionalProperties: { $ref: '#/components/schemas/Role' } }
        today: { $ref: '#/components/schemas/Usage' }
        last_30_days: { $ref: '#/components/schemas/Usage' }
        tokens_per_day: { type: integer, description: 0 is no limit }
    Account:
      allOf:
        - { $ref: '#/components/schemas/Member' }
        - { type: object, required: [has_password, credentials], properties: { has_password: { type: boolean }, credentials: { type: array, items: { $ref: '#/components/schemas/Credential' } } } }
    Credential:
      type: object
      required: [id, kind, label, created_at, used_at, current]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        kind: { enum: [sign_in, api_token, agent_token] }
        profile_id: { type: string, description: The project of an agent's token }
        label: { type: string }
        created_at: { type: string, format: date-time }
        used_at: { type: string, format: date-time }
        current: { type: boolean }
        token: { type: string, description: Only when it is made }
    Link:
      type: object
      required: [name, url, expires_at]
      properties:
        name: { type: string }
        url: { type: string }
        expires_at: { type: string, format: date-time }
        local: { type: boolean, description: No other machine can open it }
        qr_code: { type: array, items: { type: string } }
    AuditEntry:
      type: object
      required: [id, at, account, action]
      properties:
        id: { type: integer }
        at: { type: string, format: date-time }
        account: { type: string }
        action: { type: string }
        profile_id: { type: string }
        session_id: { type: string }
        topic: { type: string }
        detail: { type: string }
