import { MASTER_KEY_CHECK, RECOVERY_ID } from '../database/installation.js';
import type { Query } from '../database/query.js';
import { type AccountCaller, type Caller, isEndedByRecovery, UNKNOWN_OPERATOR_KEY } from './caller.js';

const LIVE_CREDENTIALS = `
  SELECT
    (SELECT json_object_agg(id, "tokenEpoch") FROM account WHERE id = ANY($1)) AS epochs,
    ARRAY(SELECT id::text FROM session WHERE id = ANY($2) AND "endedAt" IS NULL) AS "sessionIds",
    ARRAY(SELECT id FROM api_key WHERE id = ANY($3) AND "revokedAt" IS NULL) AS "keyNames",
    ARRAY(
      SELECT id::text FROM operator_key WHERE "endedAt" IS NULL
      UNION ALL
      SELECT '${UNKNOWN_OPERATOR_KEY}' WHERE NOT EXISTS (SELECT FROM operator_key WHERE "endedAt" IS NOT NULL)
    ) AS "operatorKeyIds",
    ${MASTER_KEY_CHECK},
    ${RECOVERY_ID}`;

interface LiveCredentials {
  epochs: Record<string, number> | null;
  sessionIds: string[];
  keyNames: string[];
  operatorKeyIds: string[];
  masterKeyCheck: string;
  recoveryId: string | null;
}

/**
 * Returns those callers whose key or token has ended since it was accepted. It makes one query for all of them. A token's
 * account and session are read only if `mayHaveChanged` says so. A key in the settings lasts as long as the instance that
 * accepted it.
 */
export async function findEndedCallers(
  query: Query,
  callers: Caller[],
  mayHaveChanged: (token: AccountCaller) => boolean,
): Promise<Set<Caller>> {
  const tokens = callers.filter((caller) => caller.role === 'account');
  const keys = callers.filter((caller) => caller.role === 'key');
  const changedTokens = tokens.filter(mayHaveChanged);
  const usedKeyNames = new Set(keys.map(({ name }) => name));
  for (const { keyNames } of tokens) for (const name of keyNames) usedKeyNames.add(name);

  const ids = [
    changedTokens.map(({ accountId }) => accountId),
    changedTokens.flatMap(({ sessionId }) => sessionId ?? []),
    [...usedKeyNames],
  ];
  const [live] = (await query<LiveCredentials>(LIVE_CREDENTIALS, ids)) as [LiveCredentials];
  const [sessionIds, keyNames] = [new Set(live.sessionIds), new Set(live.keyNames)];

  const endedWithAccount = changedTokens.filter(
    ({ accountId, tokenEpoch, sessionId }) =>
      tokenEpoch !== live.epochs?.[accountId] || (sessionId !== undefined && !sessionIds.has(sessionId)),
  );
  const endedWithKey = tokens.filter(
    (token) =>
      token.masterKeyCheck !== live.masterKeyCheck ||
      isEndedByRecovery(token, live.recoveryId) ||
      token.keyNames.some((name) => !keyNames.has(name)) ||
      token.operatorKeyIds.some((id) => !live.operatorKeyIds.includes(id)),
  );
  return new Set<Caller>([
    ...endedWithAccount,
    ...endedWithKey,
    ...keys.filter(({ name }) => !keyNames.has(name)),
  ]);
}
