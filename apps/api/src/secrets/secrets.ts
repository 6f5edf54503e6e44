import { hkdfSync } from 'node:crypto';
import type { NamedKey } from '../config/secret-settings.js';
import type { AccessKeys } from '../config/settings.js';

export interface MasterKey {
  seedKey: Buffer;
  tokenKey: Buffer;
  logKey: Buffer;
  journalKey: Buffer;
  settingsKey: Buffer;
  /** The database stores this to recognise the master key. It reveals nothing about the other keys. */
  check: string;
}

/** Never change a label: the stored seeds could no longer be decrypted. */
function keysFrom(masterKey: string): MasterKey {
  const derive = (label: string): Buffer =>
    Buffer.from(hkdfSync('sha256', Buffer.from(masterKey, 'hex'), '', `baccarat-server ${label} v1`, 32));
  return {
    seedKey: derive('seeds'),
    tokenKey: derive('tokens'),
    logKey: derive('log'),
    journalKey: derive('journal'),
    settingsKey: derive('settings'),
    check: derive('check').toString('hex'),
  };
}

export class Secrets {
  readonly operatorKeys: NamedKey[];
  readonly auditorKeys: NamedKey[];
  /** Newest first. There are two while the master key is being changed. */
  readonly masterKeys: [MasterKey, ...MasterKey[]];
  /** The key for new data. It stays the old key until `baccarat rotate`, so instances can be restarted one by one. */
  activeKey: MasterKey;

  constructor({ operatorKeys, auditorKeys, masterKey }: AccessKeys) {
    this.operatorKeys = operatorKeys;
    this.auditorKeys = auditorKeys;
    this.masterKeys = masterKey.split(',').map(keysFrom) as Secrets['masterKeys'];
    this.activeKey = this.masterKeys.at(-1) as MasterKey;
  }

  /**
   * Makes the key that the database names the active one. Returns false if the settings lack that key.
   * The old key never becomes active again on the same server, since such a query result is only late. It can on
   * another server, because a failover may lose a change of key that was never confirmed.
   */
  selectActiveKey(check: string, isAnotherServer = false): boolean {
    const key = this.masterKeys.find((each) => each.check === check);
    if (key && (isAnotherServer || key === this.masterKeys[0])) this.activeKey = key;
    return key !== undefined;
  }
}
