import { config } from 'dotenv';
import { defineConfig } from 'prisma/config';

config({ quiet: true });

export default defineConfig({
  schema: 'prisma/schema.prisma',
  migrations: { path: 'prisma/migrations' },
  // Not `env()`, which throws when the variable is unset: the build runs `prisma generate` with no database.
  datasource: { url: process.env.DATABASE_URL },
});
