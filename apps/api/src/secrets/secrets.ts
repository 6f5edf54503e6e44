import { hkdfSync } from 'node:crypto';
import type { NamedKey } from '../config/secret-settings.js';
import type { AccessKeys } from '../config/settings.js';

export interface MasterKey {
  seedKey: Buffer;
  tokenKey: Buffer;
  logKey: Buffer;
  journalKey: Buffer;
  settingsKey: Buffer;
  /** Stored in the database, to notice another master key. It gives none of the others away. */
  check: string;
}

/** The labels are permanent: a new one would lock every stored seed away. */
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
  /** What is sealed now is sealed under this. It is the old key until `baccarat rotate`, so instances can be restarted one by one. */
  inForce: MasterKey;

  constructor({ operatorKeys, auditorKeys, masterKey }: AccessKeys) {
    this.operatorKeys = operatorKeys;
    this.auditorKeys = auditorKeys;
    this.masterKeys = masterKey.split(',').map(keysFrom) as Secrets['masterKeys'];
    this.inForce = this.masterKeys.at(-1) as MasterKey;
  }

  /**
   * Takes note of the key that the database names, and returns whether it is one of these. A late answer cannot bring
   * the old one back. Another server can, since a failover may lose a change of key that was never confirmed.
   */
  follow(check: string, isAnotherServer = false): boolean {
    const key = this.masterKeys.find((each) => each.check === check);
    if (key && (isAnotherServer || key === this.masterKeys[0])) this.inForce = key;
    return key !== undefined;
  }
}
