import type { Round } from '#client';
import type { BetType, Game, Winner } from '#client/rules';

const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function sideName(side: Winner, game: Game): string {
  if (game === 'mini-punto-banco' && side !== 'tie') return side === 'player' ? 'Punto' : 'Banco';
  return capitalized(side);
}

/** Made from the type, so that a new bet has a name at once. */
export function betName(type: BetType, game: Game): string {
  return type
    .split('-')
    .map((word) => (word === 'player' || word === 'banker' ? sideName(word, game) : capitalized(word)))
    .join(' ');
}

/** `twoCards` becomes "Two cards", and `by4` "By 4". */
export const inWords = (name: string): string =>
  capitalized(name.replace(/(?<=[a-z])(?=[A-Z\d])|-/g, ' ').toLowerCase());

export function resultInWords({ result, status }: Round, game: Game): string {
  if (!result) return status === 'void' ? 'Void' : 'Open';
  const { winner, player, banker } = result;
  if (winner === 'tie') return `Tie at ${player.total}`;
  const loser = winner === 'player' ? banker : player;
  return `${sideName(winner, game)} wins ${result[winner].total} to ${loser.total}`;
}

export const formatTime = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'long' });
