import { readFileSync } from 'node:fs';
import { linesOf } from './auditor.js';

/** Written by the first release. They are never made again: they must verify as they are, for ever. */
export const fixture = (name) => readFileSync(`test/fixtures/${name}`, 'utf8');

export const FIXTURE_KEY = fixture('verifier-key.txt').trim();

/** A fresh copy, to be tampered with. */
export const fixtureRecords = () =>
  linesOf(fixture('export.ndjson'))
    .slice(1)
    .map(({ record }) => record);
