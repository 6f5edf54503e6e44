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

// Changes to those records. `nth` counts within a type, from the end if it is negative.

export const placeOf = (records, type, nth = 0) =>
  records.indexOf(records.filter((each) => each.type === type).at(nth));
export const edit =
  (type, change, nth = 0) =>
  (records) =>
    change(records[placeOf(records, type, nth)], records);
export const drop =
  (type, nth = 0) =>
  (records) =>
    records.splice(placeOf(records, type, nth), 1);
export const repeat =
  (type, nth = 0) =>
  (records) => {
    const place = placeOf(records, type, nth);
    records.splice(place, 0, records[place]);
  };
