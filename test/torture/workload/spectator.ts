import { setTimeout as sleep } from 'node:timers/promises';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { RoundAnswer } from '../model/promises.js';
import type { TablePlan } from './casino.js';
import type { Floor } from './floor.js';

/** After this it moves on, so that it hears every instance and does not stay with a frozen one. */
const STAY_MS = 3000;

/** Listens to a shared table's events. What they show of a round is as binding as an answer. */
export async function spectate(floor: Floor, { id: tableId }: TablePlan): Promise<void> {
  const { random } = floor.actor(`spectator-${tableId}`);
  let lastId: string | undefined;
  const onEvent = ({ id, event = '', data }: EventSourceMessage): void => {
    lastId = id ?? lastId;
    if (event.startsWith('round-')) floor.announcements.round(JSON.parse(data) as RoundAnswer);
  };
  async function* listen(): AsyncGenerator<string> {
    try {
      const { url } = random.pick([...floor.network.instances]);
      const { ok, body } = await fetch(`${url}/v1/tables/${tableId}/events`, {
        headers: {
          authorization: `Bearer ${floor.operatorKey.secret}`,
          ...(lastId && { 'last-event-id': lastId }),
        },
        signal: AbortSignal.timeout(STAY_MS),
      });
      if (ok && body) yield* body.pipeThrough(new TextDecoderStream());
    } catch {
      // Faults break streams, and so does the end of the stay.
    }
  }
  while (floor.isOpen) {
    const parser = createParser({ onEvent });
    for await (const text of listen()) parser.feed(text);
    await sleep(200);
  }
}
