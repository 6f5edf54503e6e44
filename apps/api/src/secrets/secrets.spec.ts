import { Secrets } from './secrets.js';

test('the old master key comes back into force only on the word of another server', () => {
  const secrets = new Secrets({ masterKey: `${'22'.repeat(32)},${'11'.repeat(32)}` });
  const [newer, older] = secrets.masterKeys;
  const inForceAfter = ({ check }, isAnotherServer?) =>
    secrets.follow(check, isAnotherServer) && secrets.inForce;

  expect(inForceAfter(older)).toBe(older);
  expect(inForceAfter(newer)).toBe(newer);
  expect(inForceAfter(older)).toBe(newer);
  expect(inForceAfter(older, true)).toBe(older);
  expect(inForceAfter({ check: 'unknown' }, true)).toBe(false);
});
