import { Controller, Get, Param } from '@nestjs/common';
import { ApiParam, ApiProperty, ApiTags, PickType } from '@nestjs/swagger';
import { Refusal, type RefusalCode, REFUSALS } from '#casino';
import { PUBLIC, Route } from '../auth/route.js';
import { Problem } from './problem.js';

const SEND_AGAIN = 'Send it again with the same Idempotency-Key.';

const MEANINGS: Record<RefusalCode, string> = {
  'invalid-request': 'A field, parameter or header is missing, unknown or malformed. `errors` names each.',
  unauthenticated: 'The key or token is missing, wrong, expired or revoked.',
  forbidden: 'The key or token is valid, but may not do this.',
  'not-found': 'There is no such route or record, or it is not yours to see.',
  'already-exists': 'Something has this id, name or code already. Use it, or choose another.',
  'rules-changed':
    'The request named a `rulesVersion` that is no longer in force. Read the rules, and bet again.',
  'account-busy': "The casino's id cannot be erased while the account has open bets or pending wallet calls.",
  'session-ended': 'The session is over. Start another.',
  'session-expired':
    "The casino's wallet no longer knows the session's `walletToken`. Sign in to the casino again.",
  'transaction-finished': 'Only a credit or rollback that is still pending can be resolved.',
  'betting-closed': 'The round no longer takes or cancels bets. Wait for the next.',
  'round-open': 'This must wait until the open round is dealt or voided.',
  'round-finished': 'The round was already dealt or voided.',
  'bet-finished': 'The bet was already settled, cancelled or refunded.',
  'bet-not-cancellable':
    "The account's bets could win more than half of the round's `maxWinPerRound`, so they stand.",
  'shoe-finished': 'The shoe deals no more. Start a new one.',
  'table-not-open': 'The operator has paused or closed the table.',
  'wrong-table-mode':
    'Solo, dealer and timed tables are played in different ways, and this is for another kind.',
  'wrong-wallet': "This does not apply to the account's kind of wallet, or the service has no such wallet.",
  'request-in-progress': `A request with this key has not finished yet. Wait a moment. ${SEND_AGAIN}`,
  archived:
    'The house has moved this part of history to its archive. Ask for a period from `archivedBefore` on, or ask the house for the archive.',
  'too-large': 'The body is over the limit that `detail` states.',
  'unsupported-media-type': 'The body must be JSON, sent as application/json.',
  'insufficient-funds': 'The balance does not cover the stake or the withdrawal.',
  'stake-out-of-range': "A stake is below the table's minimum or above its maximum for that bet.",
  'bet-not-offered': "The table's rules do not offer this bet, or not at this point in the shoe.",
  'bets-not-allowed-together': "The table's rules forbid this combination of one account's bets in a round.",
  'currency-mismatch': 'An account plays only at tables in its own currency.',
  'account-suspended': 'The account cannot bet until the operator makes it active again.',
  'limit-reached': 'The request would pass a limit that the casino has set.',
  'table-full': 'The round has taken all the bets or all the risk that it may. Wait for the next.',
  'balance-limit': 'The balance, with all that its open bets could win, would pass the largest amount.',
  'no-house-edge': 'Under these rules the house would not win on some bet in the long run.',
  'idempotency-key-reused': 'This key was used for a request with another route or body. Use a new key.',
  'rate-limited': 'The account has sent too many requests. Wait as long as Retry-After says.',
  'round-too-soon': 'The table sets a least time between solo rounds. Wait as long as Retry-After says.',
  'internal-error': `A fault in the service left the outcome of the request unknown. ${SEND_AGAIN}`,
  unavailable: `The database is away or the service is overloaded, so the request's outcome is unknown. ${SEND_AGAIN}`,
  'wallet-unavailable':
    "The casino's wallet did not confirm the call. A stake that it may have taken is rolled back.",
  'wallet-refused':
    "The casino's wallet refused the stake for a reason of its own. `walletMessage` may say why.",
  'not-logged-yet':
    'The record has happened, but is not yet signed into the audit log. Ask again in a moment.',
};

class ProblemType extends PickType(Problem, ['code', 'status', 'title']) {
  @ApiProperty() meaning!: string;
}

@ApiTags('Problems')
@Controller('problems')
export class ProblemsController {
  @Get(':code')
  @ApiParam({ name: 'code', schema: { type: 'string', example: 'insufficient-funds' } })
  @Route({ access: PUBLIC, summary: 'What a code means', response: ProblemType, refusals: ['not-found'] })
  getProblemType(@Param('code') text: string): ProblemType {
    if (!Object.hasOwn(REFUSALS, text)) throw new Refusal('not-found', 'No problem has this code.');
    const code = text as RefusalCode;
    const [status, title] = REFUSALS[code];
    return { code, status, title, meaning: MEANINGS[code] };
  }
}
