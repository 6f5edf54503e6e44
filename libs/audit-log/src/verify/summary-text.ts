// These sentences tell the reader of a summary what was checked and what was not.
import type { Chain } from '#beacon';
import { quoted } from '../errors.js';
import type { AbandonedShoe } from './summary.js';

export const PERIOD_CHECKED = [
  "The checkpoint's signature, and that the records are an unbroken range of the log that it signs.",
  'That the range holds the whole period, in the order in which it was logged.',
  "Each account's ledger: no entry is missing, and each balance follows from the one before.",
];

export const RECEIPT_CHECKED = [
  "The checkpoint's signature, and that each record is in the log that it signs.",
];

export const ALWAYS_CHECKED = [
  "Each key and seed against its shoe's commitment.",
  'Each card, dealt again from its key, and each winner.',
  "Each bet against its round's rules, and that it was settled once, for the right amount.",
  "That the service's own guards allow each record: statuses, limits, funds, pace and timing.",
  'That no id of a session, shoe, round, bet or ledger entry is used twice.',
  'That the ledger moved exactly what was staked, paid and refunded.',
];

export const beaconsChecked = ({ hash, metadata }: Chain): string =>
  `That each round on the chain ${quoted(metadata.beaconID)} (${hash}) has the beacon that its close fixes, signed by that chain.`;

export const describeUnseenShoes = (count: number): string =>
  `${count} solo ${count === 1 ? 'hand' : 'hands'} whose own request started the shoe, so the house saw the client seed first`;

export const ABANDONED = 'ABANDONED SHOES, whose seeds were never shown';

export function describeAbandoned({
  index,
  at,
  shoeId,
  tableId,
  roundId,
  betCount,
  reason,
}: AbandonedShoe): string {
  const round =
    roundId === null ? '' : ` Round ${roundId} is void without its key. Bets to refund: ${betCount}.`;
  return `Record ${index}, at ${at}: shoe ${shoeId} of table ${tableId}.${round}${reason === null ? '' : ` Reason: ${quoted(reason)}`}`;
}

export const NEVER_CHECKED = ["Money outside this service, such as balances in the casino's own wallet."];
