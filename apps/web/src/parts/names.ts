import type { Round } from '#client';
import type { BetType, Game, Winner } from '#client/rules';
import { locale, timeZone, words } from './locale.js';

export const sideName = (side: Winner, game: Game): string => words.sides[game][side];

export const betName = (type: BetType, game: Game): string => words.bets(words.sides[game])[type].name;

/** Turns an API name into a label: `twoCards` becomes "Two cards", and `by4` becomes "By 4". */
export const toLabel = (name: string): string =>
  name
    .replace(/(?<=[a-z])(?=[A-Z\d])|-/g, ' ')
    .toLowerCase()
    .replace(/^./, (first) => first.toUpperCase());

export function resultInWords({ result, status }: Pick<Round, 'result' | 'status'>, game: Game): string {
  if (!result) return words.result[status === 'void' ? 'void' : 'open'];
  const { winner, player, banker } = result;
  if (winner === 'tie') return words.result.tie(player.total);
  const loser = winner === 'player' ? banker : player;
  return words.result.win(sideName(winner, game), result[winner].total, loser.total);
}

export const formatTime = (time: string): string =>
  new Date(time).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'long', timeZone });
