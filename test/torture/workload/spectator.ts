import { setTimeout as sleep } from 'node:timers/promises';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { RoundResponse } from '../model/acknowledgements.js';
import type { TablePlan } from './casino.js';
import type { Workload } from './workload.js';

/** The spectator then reconnects, so that it hears every instance and does not stay with a frozen one. */
const STAY_MS = 3000;

/** Listens to a shared table's events. What an event shows of a round must match the stored rows, like a response. */
export async function spectate(workload: Workload, { id: tableId }: TablePlan): Promise<void> {
  const { random } = workload.actor(`spectator-${tableId}`);
  let lastId: string | undefined;
  const onEvent = ({ id, event = '', data }: EventSourceMessage): void => {
    lastId = id ?? lastId;
    if (event.startsWith('round-')) workload.announcements.round(JSON.parse(data) as RoundResponse);
  };
  async function* listen(): AsyncGenerator<string> {
    try {
      const { url } = random.pick([...workload.network.instances]);
      const { ok, body } = await fetch(`${url}/v1/tables/${tableId}/events`, {
        headers: {
          authorization: `Bearer ${workload.operatorKey.secret}`,
          ...(lastId && { 'last-event-id': lastId }),
        },
        signal: AbortSignal.timeout(STAY_MS),
      });
      if (ok && body) yield* body.pipeThrough(new TextDecoderStream());
    } catch {
      // A stream ends with an error after a fault or its timeout. Both are expected.
    }
  }
  while (workload.isOpen) {
    const parser = createParser({ onEvent });
    for await (const text of listen()) parser.feed(text);
    await sleep(200);
  }
}
