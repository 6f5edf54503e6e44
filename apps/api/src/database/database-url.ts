import { parse } from 'pg-connection-string';
import { isCertificateError } from './errors.js';

/** Returns the schema that the URL names, if any. Throws on a URL that `pg` would misread. */
export function readDatabaseUrl(url: string): { schema?: string } {
  // Looked for before parsing, which fails without a cause when each host has a port.
  if (/^[^/]*\/\/([^/?]*@)?[^/?@]*,[^/?@]*([/?]|$)|[?&]host=[^&/]*,/.test(url)) {
    throw new Error(
      'A database URL may name only one host. Use an address that follows the primary, such as a proxy.',
    );
  }
  const { schema } = parse(url) as { schema?: string };
  // PostgreSQL would cut a longer name short, and Prisma writes the name between double quotes.
  if (schema && (Buffer.byteLength(schema) > 63 || schema.includes('"'))) {
    throw new Error("A schema's name may have 63 bytes at most, and no double quote.");
  }
  return schema ? { schema } : {};
}

/** Returns what to change, if the failure to connect is one that waiting will not mend. */
export function adviceOn(error: NodeJS.ErrnoException): string | undefined {
  if (error.code === 'ERR_INVALID_URL') {
    return 'It must look like postgresql://user:password@host:5432/database, with any / ? # in the password percent-encoded.';
  }
  if (isCertificateError(error)) {
    return (
      "Unlike in libpq and Prisma, sslmode=require checks the server's certificate and name. " +
      'Add sslrootcert=FILE to trust its issuer, or use sslmode=no-verify to encrypt without that check.'
    );
  }
  if (error.message === 'The server does not support SSL connections') {
    return 'Unlike in libpq and Prisma, sslmode=prefer and allow never fall back. Use sslmode=disable to do without TLS.';
  }
  if (/^SASL: .*client password must be/.test(error.message)) {
    return 'The server asks for a password. Put it in the URL or in PGPASSWORD.';
  }
  return undefined;
}
