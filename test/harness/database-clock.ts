import { sql } from './postgres.js';

// Each database has its own copy of the catalog, so other databases on the server keep the real clock.
const REPLACE_CLOCK = `
  CREATE SCHEMA test_clock;
  CREATE TABLE test_clock.shift AS SELECT interval '0' AS amount;
  ${['clock_timestamp', 'now']
    .map(
      (name) => `
        ALTER FUNCTION pg_catalog.${name} RENAME TO real_${name};
        CREATE FUNCTION pg_catalog.${name}() RETURNS timestamptz LANGUAGE plpgsql ${name === 'now' ? 'STABLE' : ''}
          AS 'BEGIN RETURN real_${name}() + (SELECT amount FROM test_clock.shift); END';`,
    )
    .join('')}`;

/** Lets a test move one database's clock, from which all history takes its times. Install it before the service starts. */
export class DatabaseClock {
  private constructor(private readonly url: string) {}

  static async install(url: string): Promise<DatabaseClock> {
    await sql(url, REPLACE_CLOCK);
    return new DatabaseClock(url);
  }

  /** The clock runs on from this time. */
  async set(time: string): Promise<void> {
    await sql(
      this.url,
      'UPDATE test_clock.shift SET amount = make_interval(secs => extract(epoch FROM $1::timestamptz - real_now()))',
      [time],
    );
  }

  async read(): Promise<string> {
    const [{ now }] = (await sql(this.url, 'SELECT clock_timestamp() AS now')) as [{ now: Date }];
    return now.toISOString();
  }
}
