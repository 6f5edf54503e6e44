import type { LoggedBet, LoggedEntry } from '#casino';
import { quoted, throwViolation } from '../errors.js';

type Fields = Record<string, unknown>;

/**
 * Whether the logged value has every field of the expected one. It may have more, because later versions can add
 * fields.
 */
function matches(logged: unknown, made: unknown): boolean {
  if (logged === made) return true;
  if (typeof made !== 'object' || typeof logged !== 'object' || !made || !logged) return false;
  if (!Array.isArray(made)) return differingField(logged as Fields, made as Fields) === undefined;
  return (
    Array.isArray(logged) &&
    logged.length === made.length &&
    made.every((item, index) => matches(logged[index], item))
  );
}

function differingField(logged: Fields, made: Fields): string | undefined {
  for (const name in made) if (name !== 'private' && !matches(logged[name], made[name])) return name;
  return undefined;
}

const describeItem = (item: LoggedBet | LoggedEntry): string =>
  'type' in item ? `bet ${item.id} (${item.amount} on ${item.type})` : `ledger entry ${item.sequence}`;

/** Throws a `Violation` that names the first field in which a record differs from what the service makes. */
export function expectLogged(logged: object, made: object, owner = ''): void {
  const name = differingField(logged as Fields, made as Fields);
  if (name === undefined) return;
  const [found, expected] = [(logged as Fields)[name], (made as Fields)[name]];
  if ((name === 'bets' || name === 'ledger') && Array.isArray(found) && Array.isArray(expected)) {
    if (found.length !== expected.length)
      throwViolation(`The length of ${name} is ${found.length}; expected ${expected.length}.`);
    for (const [index, item] of (expected as LoggedBet[]).entries())
      expectLogged(found[index] as object, item, ` of ${describeItem(item)}`);
  }
  throwViolation(
    `The ${name === 'cards' ? 'deal' : name}${owner} is ${quoted(found)}; expected ${quoted(expected)}.`,
  );
}
