import type { LoggedBet, LoggedEntry } from '#casino';
import { quoted, violated } from '../faults.js';

type Fields = Record<string, unknown>;

/** Whether the record has all that was made. It may have more fields, which were added later. */
function holds(logged: unknown, made: unknown): boolean {
  if (logged === made) return true;
  if (typeof made !== 'object' || typeof logged !== 'object' || !made || !logged) return false;
  if (!Array.isArray(made)) return differingField(logged as Fields, made as Fields) === undefined;
  return (
    Array.isArray(logged) &&
    logged.length === made.length &&
    made.every((item, place) => holds(logged[place], item))
  );
}

function differingField(logged: Fields, made: Fields): string | undefined {
  for (const name in made) if (name !== 'private' && !holds(logged[name], made[name])) return name;
  return undefined;
}

const nameOf = (item: LoggedBet | LoggedEntry): string =>
  'type' in item ? `bet ${item.id} (${item.amount} on ${item.type})` : `ledger entry ${item.sequence}`;

/** Throws a `Violation` that names the first field in which a record differs from what the service makes. */
export function expectLogged(logged: object, made: object, owner = ''): void {
  const name = differingField(logged as Fields, made as Fields);
  if (name === undefined) return;
  const [found, expected] = [(logged as Fields)[name], (made as Fields)[name]];
  if ((name === 'bets' || name === 'ledger') && Array.isArray(found) && Array.isArray(expected)) {
    if (found.length !== expected.length)
      violated(`The length of ${name} is ${found.length}; expected ${expected.length}.`);
    for (const [place, item] of (expected as LoggedBet[]).entries())
      expectLogged(found[place] as object, item, ` of ${nameOf(item)}`);
  }
  violated(
    `The ${name === 'cards' ? 'deal' : name}${owner} is ${quoted(found)}; expected ${quoted(expected)}.`,
  );
}
