import { hash, randomBytes } from 'node:crypto';

const LAST_MS = 2 ** 48 - 1;

const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, '0');

function timePart(timeMs: number): string {
  const digits = hex(Math.min(Math.max(timeMs, 0), LAST_MS), 12);
  return `${digits.slice(0, 8)}-${digits.slice(8)}`;
}

/**
 * UUIDv7s for one transaction: the database's time to a fraction of a millisecond, a counter, and
 * random bits. So rows written under one lock are in order even when two instances wrote them.
 */
export function idSource(timeMicroseconds: number): () => string {
  const fraction = Math.floor((timeMicroseconds % 1000) * 4.096);
  const prefix = `${timePart(Math.floor(timeMicroseconds / 1000))}-7${hex(fraction, 3)}`;
  const suffix = randomBytes(5).toString('hex');
  let count = 0;
  return () => {
    const counter = hex(0x800000 + count++, 6);
    return `${prefix}-${counter.slice(0, 4)}-${counter.slice(4)}${suffix}`;
  };
}

/** Returns the lowest id that can be made at this time or later. */
export const firstIdAt = (time: Date): string => `${timePart(time.getTime())}-0000-0000-000000000000`;

/** 128 bits of the text's SHA-256, in the form of a UUID, which PostgreSQL keeps in 16 bytes. */
export function idOfText(text: string): string {
  const digits = hash('sha256', text);
  return `${digits.slice(0, 8)}-${digits.slice(8, 12)}-${digits.slice(12, 16)}-${digits.slice(16, 20)}-${digits.slice(20, 32)}`;
}

/** Returns the time at which a UUIDv7 was made. Any other id holds no time. */
export function findTimeInId(id: string): Date | undefined {
  const [, high, low] = /^([\da-f]{8})-([\da-f]{4})-7/i.exec(id) ?? [];
  return high && low ? new Date(parseInt(high + low, 16)) : undefined;
}

/** The id of a credit or a rollback is a UUIDv5, derived from what it pays. */
export const isDerivedId = (id: string): boolean => /^[\da-f]{8}-[\da-f]{4}-5/i.test(id);
