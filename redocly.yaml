extends: [recommended-strict]
telemetry: 'off'
apis:
  service:
    root: openapi.json
  wallet:
    root: wallet.openapi.json
rules:
  info-license: 'off'
  # The public routes take no input, so they have nothing to refuse.
  operation-4xx-response: 'off'
  # Snapshot is the data of a server-sent event, to which OpenAPI 3.1 cannot refer.
  no-unused-components: 'off'
  # Nest wraps a reference in allOf to put a description beside it.
  no-illogical-composition-keywords: 'off'
  no-invalid-schema-examples: error
