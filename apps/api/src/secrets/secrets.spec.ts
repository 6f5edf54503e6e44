import { Secrets } from './secrets.js';

test('the old master key becomes active again only when another server names it', () => {
  const secrets = new Secrets({ masterKey: `${'22'.repeat(32)},${'11'.repeat(32)}` });
  const [newer, older] = secrets.masterKeys;
  const activeKeyAfter = ({ check }, isAnotherServer?) =>
    secrets.selectActiveKey(check, isAnotherServer) && secrets.activeKey;

  expect(activeKeyAfter(older)).toBe(older);
  expect(activeKeyAfter(newer)).toBe(newer);
  expect(activeKeyAfter(older)).toBe(newer);
  expect(activeKeyAfter(older, true)).toBe(older);
  expect(activeKeyAfter({ check: 'unknown' }, true)).toBe(false);
});
