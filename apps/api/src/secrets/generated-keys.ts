import { randomBytes } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readEnvFile } from '../config/environment.js';
import { type AccessKeys, readSettings, type Settings } from '../config/settings.js';

export const keysFileOf = ({ dataDir }: Settings): string => join(dataDir, 'keys.env');

/** Reads the keys that the settings lack from the data folder. Any that it lacks too are generated and saved there. */
export function loadOrGenerateKeys(settings: Settings): AccessKeys {
  const { operatorKeys, auditorKeys, masterKey } = settings.keys;
  if (operatorKeys && auditorKeys && masterKey) return { operatorKeys, auditorKeys, masterKey };

  const file = keysFileOf(settings);
  const stored = readEnvFile(file);
  const generate = (): string => randomBytes(32).toString('hex');
  if (!operatorKeys) stored.BACCARAT_OPERATOR_KEY ??= generate();
  if (!auditorKeys) stored.BACCARAT_AUDITOR_KEY ??= generate();
  if (!masterKey) stored.BACCARAT_MASTER_KEY ??= generate();

  const lines = Object.entries(stored).map(([name, value = '']) => `${name}=${value}\n`);
  writeFileSync(`${file}.new`, lines.join(''), { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);

  const { keys } = readSettings(stored);
  return {
    operatorKeys: operatorKeys ?? keys.operatorKeys,
    auditorKeys: auditorKeys ?? keys.auditorKeys,
    masterKey: masterKey ?? keys.masterKey,
  } as AccessKeys;
}
