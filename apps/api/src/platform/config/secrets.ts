import { hkdfSync } from 'node:crypto';
import type { NamedKey } from './setting-readers.js';
import type { AccessKeys } from './settings.js';

/** The labels are permanent: a new one would lock every stored seed away. */
export class Secrets {
  readonly operatorKeys: NamedKey[];
  readonly auditorKeys: NamedKey[];
  readonly seedKey: Buffer;
  readonly tokenKey: Buffer;
  readonly logKey: Buffer;
  readonly journalKey: Buffer;
  /** Stored in the database, to notice another master key. It gives none of the others away. */
  readonly masterKeyCheck: string;

  constructor({ operatorKeys, auditorKeys, masterKey }: AccessKeys) {
    const derive = (label: string): Buffer =>
      Buffer.from(hkdfSync('sha256', Buffer.from(masterKey, 'hex'), '', `baccarat-server ${label}`, 32));
    this.operatorKeys = operatorKeys;
    this.auditorKeys = auditorKeys;
    this.seedKey = derive('seeds v1');
    this.tokenKey = derive('tokens v1');
    this.logKey = derive('log v1');
    this.journalKey = derive('journal v1');
    this.masterKeyCheck = derive('check v1').toString('hex');
  }
}
