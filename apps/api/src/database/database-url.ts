import { parse } from 'pg-connection-string';
import { isCertificateError } from './errors.js';

/** Returns the schema that the URL names, if any. Throws on a URL that `pg` would misread. */
export function readDatabaseUrl(url: string): { schema?: string } {
  // This is checked first, because the parser gives no reason when it fails on several hosts with ports.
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

/** Returns what the user must change, or undefined if the failure to connect may pass by itself. */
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
