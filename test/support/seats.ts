import { once } from 'node:events';
import { get } from 'node:http';
import { isDeepStrictEqual } from 'node:util';
import { createParser } from 'eventsource-parser';
import { eventually } from '../harness/processes.js';
import { checkSchema } from './contract.js';

export const timeless = ({ serverTime, ...fields }) => fields;

/** Returns a function that follows a seat as a front end would. `states` has the copy after each event. */
export function useSeats(casino) {
  const requests = [];
  afterEach(() => requests.splice(0).forEach((request) => request.destroy()));

  return async function sit(table, account, { url = casino.url, query = '' } = {}) {
    // On a busy machine, a new instance's first read can take too long.
    const response = await eventually(async () => {
      const request = get(`${url}/v1/tables/${table.id}/seat/events${query}`, {
        headers: { authorization: `Bearer ${account.secret}` },
      });
      requests.push(request.on('error', () => undefined));
      const [answer] = await once(request, 'response');
      return answer.statusCode !== 503 && answer;
    });
    const seat = { response, events: [], states: [], copy: {}, hasEnded: false };
    const parser = createParser({
      onEvent({ event, data }) {
        seat.events.push({ event, ...JSON.parse(data) });
        seat.states.push((seat.copy = { ...seat.copy, ...JSON.parse(data) }));
      },
    });
    response.setEncoding('utf8').on('data', (text) => parser.feed(text));
    response.on('error', () => undefined).on('close', () => (seat.hasEnded = true));
    if (response.statusCode === 200) await eventually(() => seat.events.length > 0);

    return Object.assign(seat, {
      until: (isReached) => eventually(() => Boolean(isReached(seat.copy))),
      async equalsFreshRead() {
        const fresh = timeless(await account.read(`/v1/tables/${table.id}/seat${query}`));
        await seat.until((copy) => isDeepStrictEqual(timeless(copy), fresh)).catch(() => undefined);
        expect(timeless(seat.copy)).toEqual(fresh);
        for (const state of seat.states) checkSchema('Seat', state);
        expect(new Set(seat.events.map(({ event }) => event))).toEqual(new Set(['seat']));
      },
    });
  };
}
