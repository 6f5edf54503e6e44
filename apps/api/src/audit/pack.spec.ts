import { readFileSync } from 'node:fs';
import { textOf } from './pack.js';

// As it stands in a database. It fails if the dictionary changes, which no stored record would survive.
const STORED =
  'nZM9TgMxEEavglzvIs+PPXZaKGgRVCgUHv+UuVfOwcXQIiLWyZoVnOCNvnmvVyidTiuL/Aw4o3u18QB0QH/PDjctcqNfW0iYsqTZWuVZOOdvr8CJbTFoVvm3YkTUU0H2sDjA9hp6jr9qiC9mMvJkJvP8aCaDD+b9SsyP893RyPFHUKeOA5WsFUldhJQQqivFR0mEXIv6Ai17yo1Ys0MMgjaTrRWYNQ0ED8sEvZkxgt/dgbodhhXgeu6vVa5ZAfwey2+xNmqhm1puBXQR3kYNDQ+w3QGjzoJfftEsVC1WcyxcbUuEGrgxZbfucIUKNIsAXlBVVEIQTq5rdSn0L71erPsE';

test('a record that was packed earlier still opens', () => {
  const entries = readFileSync('test/fixtures/export.ndjson', 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const { record } = entries.find(({ index }) => index === 12);
  expect(JSON.parse(textOf({ record: null, packed: Buffer.from(STORED, 'base64') }))).toEqual(record);
});
