/**
 * SQL for a text that names the present run of the database server. A restored copy can keep every identifier, but it
 * has to be started. Runs are compared only for equality, because a restored machine's clock may be behind.
 *
 * When one of its processes crashes, PostgreSQL recovers without a new start time, and loses any commits that it had
 * not flushed. It resets its statistics then, so the time of that reset is the second part.
 */
export const SERVER_RUN = `(
  SELECT concat_ws('/', extract(epoch FROM pg_postmaster_start_time()), extract(epoch FROM stats_reset))
  FROM pg_stat_get_archiver())`;
