import { Secrets } from '#api/secrets/secrets';
import { Journal, TRANSACTION_ID } from '#api/database/journal';
import { TEST_SETTINGS } from '../harness/instance.js';
import { begin } from './auditor.js';

export const secretsOf = (masterKey) => new Secrets({ operatorKeys: [], auditorKeys: [], masterKey });

export const SECRETS = secretsOf(TEST_SETTINGS.BACCARAT_MASTER_KEY);

export const opening = (accountId) => ({
  type: 'account-opened',
  version: 1,
  at: new Date().toISOString(),
  accountId,
  currency: 'EUR',
  wallet: 'internal',
  by: null,
});

/** Journals facts as the service does, and leaves the transaction open. */
export async function beginFacts(casino, facts, secrets = SECRETS) {
  const transaction = await begin(casino);
  const [{ id }] = await transaction.query(`SELECT ${TRANSACTION_ID} AS id`);
  const { text, values } = new Journal(secrets).insert(facts, id);
  await transaction.query(text, values);
  return transaction;
}

export const commitFacts = async (casino, facts, secrets?) =>
  (await beginFacts(casino, facts, secrets)).commit();
