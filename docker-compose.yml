# The secrets have no defaults. docs/operations.md shows how to make a .env that holds them.
services:
  baccarat:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - '127.0.0.1:3000:3000'
    env_file:
      - path: .env
        required: false
    # These override .env. The first four connect the container to the port above and to the database below.
    environment:
      HOST: 0.0.0.0
      PORT: 3000
      DATABASE_URL: postgresql://baccarat@postgres/baccarat
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      BACCARAT_OPERATOR_KEY: ${BACCARAT_OPERATOR_KEY:?set it in .env}
      BACCARAT_AUDITOR_KEY: ${BACCARAT_AUDITOR_KEY:?set it in .env}
      BACCARAT_MASTER_KEY: ${BACCARAT_MASTER_KEY:?set it in .env}
      BACCARAT_CORS_ORIGINS: ${BACCARAT_CORS_ORIGINS:-}
      BACCARAT_WALLET_URL: ${BACCARAT_WALLET_URL:-}
      BACCARAT_WALLET_SECRET: ${BACCARAT_WALLET_SECRET:-}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./deploy/compose/create-role.sql:/docker-entrypoint-initdb.d/create-role.sql:ro
    healthcheck:
      # Check over TCP, because the temporary server that sets up a new database listens only on its Unix socket.
      test: ['CMD', 'pg_isready', '--host=127.0.0.1', '--username=baccarat']
      interval: 5s
      retries: 12

volumes:
  postgres:
