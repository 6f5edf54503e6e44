import { setImmediate as nextTurn } from 'node:timers/promises';
import { BatchQueue } from './queue.js';

function lanesOf(limits) {
  const batches = [];
  const lanes = new BatchQueue(
    { lane: limits },
    (items) => new Promise((end) => batches.push({ items, end })),
  );
  const push = (name, ...keys) => {
    const item = { name, keys, isCancelled: false };
    lanes.push('lane', item);
    return item;
  };
  const started = async () => {
    await nextTurn();
    await nextTurn();
    return batches.map(({ items }) => items.map(({ name }) => name).join(''));
  };
  return { batches, push, started };
}

test('what waits goes together, up to the size of a batch', async () => {
  const { batches, push, started } = lanesOf({ batchSize: 2, batchesAtOnce: 1 });
  for (const name of 'abc') push(name);
  expect(await started()).toEqual(['ab']);
  batches[0].end();
  expect(await started()).toEqual(['ab', 'c']);
});

test('a large queue is shared evenly between the batches that may run at once', async () => {
  const { batches, push, started } = lanesOf({ batchSize: 200, batchesAtOnce: 2 });
  for (let count = 0; count < 64; count++) push('a');
  await started();
  expect(batches.map(({ items }) => items.length)).toEqual([32, 32]);
});

test('items that share a key take turns, and let others pass', async () => {
  const { batches, push, started } = lanesOf({ batchSize: 9, batchesAtOnce: 2 });
  push('a', 'key');
  push('b', 'key');
  push('c', 'other');
  expect(await started()).toEqual(['ac']);
  batches[0].end();
  expect(await started()).toEqual(['ac', 'b']);
});

test('a key that comes free goes to the lane that has waited longest', async () => {
  const order = [];
  const limits = { batchSize: 1, batchesAtOnce: 1 };
  const lanes = new BatchQueue({ bets: limits, accounts: limits }, async ([{ queuedAtMs }]) =>
    order.push(queuedAtMs),
  );
  for (const [queuedAtMs, lane] of ['bets', 'accounts', 'bets', 'bets'].entries())
    lanes.push(lane, { queuedAtMs, keys: ['one'] });
  while (order.length < 4) await nextTurn();
  expect(order).toEqual([0, 1, 2, 3]);
});

test('groups are not mixed', async () => {
  const { push, started } = lanesOf({ batchSize: 9, batchesAtOnce: 2 });
  const groups = [{}, {}];
  for (const [index, name] of [...'abcd'].entries()) push(name).group = groups[index % 2];
  expect(await started()).toEqual(['ac', 'bd']);
});

test('an item that was given up on never starts', async () => {
  const { push, started } = lanesOf({ batchSize: 9, batchesAtOnce: 1 });
  push('a').isCancelled = true;
  push('b');
  expect(await started()).toEqual(['b']);
});
