import { createHash } from 'node:crypto';
import { ed25519 } from '@noble/curves/ed25519.js';
import { formatVerifierKey, openCheckpoint, parseVerifierKey, signCheckpoint } from './checkpoint.js';
import { CannotCheck } from './errors.js';
import { nodePrimitives, nodeSigner } from './node-primitives.js';
import { portablePrimitives } from './portable-primitives.js';

const SEED = new Uint8Array(32).fill(7);
const PUBLIC_KEY = Buffer.concat([Buffer.of(1), ed25519.getPublicKey(SEED)]);
const KEY_ID = createHash('sha256').update('casino/1\n').update(PUBLIC_KEY).digest().subarray(0, 4);
const KEY = `casino/1+${KEY_ID.toString('hex')}+${PUBLIC_KEY.toString('base64')}`;
const CHECKPOINT = { origin: 'casino/1', size: 12, root: new Uint8Array(32).fill(255) };
const BODY = `casino/1\n12\n${'/'.repeat(42)}8=\n`;

function signed(body, seed = SEED) {
  const signature = Buffer.concat([KEY_ID, ed25519.sign(new TextEncoder().encode(body), seed)]);
  return `${body}\n— casino/1 ${signature.toString('base64')}\n`;
}

test('writes the verifier key and the note as C2SP has them', () => {
  const signer = nodeSigner(SEED);
  expect(formatVerifierKey(nodePrimitives, 'casino/1', signer.publicKey)).toBe(KEY);
  expect(signCheckpoint(nodePrimitives, signer, CHECKPOINT)).toBe(signed(BODY));
});

test.each(['', 'casino/1', KEY.slice(0, -1), KEY.replace('casino', 'Casino')])(
  'refuses the key %j',
  (text) => {
    expect(() => parseVerifierKey(nodePrimitives, text)).toThrow(CannotCheck);
  },
);

describe.each([
  ['native', nodePrimitives],
  ['portable', portablePrimitives],
])('with %s functions', (_, primitives) => {
  const open = (note) => openCheckpoint(primitives, parseVerifierKey(primitives, KEY), note);

  test.each([
    ['as served', signed(BODY)],
    ['with extra lines', signed(`${BODY}an extension\n`)],
    ["with a stranger's signature", signed(BODY).replace('\n\n', '\n\n— witness AAAAAAAA\n')],
    ['saved on Windows', `\uFEFF${signed(BODY).replaceAll('\n', '\r\n')}\r\n\r\n`],
    ['with a garbled dash', signed(BODY).replace('—', 'ΓÇö')],
    ['without its last newline', signed(BODY).trimEnd()],
  ])('opens a note %s', (__, note) => {
    expect(open(note)).toEqual(CHECKPOINT);
  });

  test.each([
    ['another size', signed(BODY).replace('\n12\n', '\n13\n'), /no valid signature/],
    ['another signer', signed(BODY, new Uint8Array(32)), /no valid signature/],
    ['another origin', signed(BODY.replace('casino/1', 'casino/2')), /"casino\/2".*"casino\/1".*recover/],
    ['no signature', BODY, /not a signed checkpoint/],
  ])('refuses a note with %s', (__, note, message) => {
    expect(() => open(note)).toThrow(message);
  });
});
