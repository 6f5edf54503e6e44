// A service whose log a test can rewrite at will. Its proofs follow RFC 6962, and share no code with the watcher.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { textOf } from '../audit/auditor.js';
import { Forger, leafOf, rootOf } from '../audit/forger.js';
import { AUDITOR_KEY } from '../harness/instance.js';

function consistencyOf(size, leaves, isWhole = true) {
  if (size === leaves.length) return isWhole ? [] : [rootOf(leaves)];
  const k = 2 ** Math.ceil(Math.log2(leaves.length) - 1);
  const [left, right] = [leaves.slice(0, k), leaves.slice(k)];
  return size <= k
    ? [...consistencyOf(size, left, isWhole), rootOf(right)]
    : [...consistencyOf(size - k, right, false), rootOf(left)];
}

export class StandIn {
  url;
  /** Each of them signs. */
  forgers = [new Forger()];
  /** By route: what responds in its place. */
  overrides = {};
  requests = [];
  pageSize = 7;

  private readonly server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, this.url);
    const [route, query] = [pathname.replace('/casino/v1/audit/', ''), Object.fromEntries(searchParams)];
    this.requests.push({ route, ...query });
    if (route !== 'checkpoint' && request.headers.authorization !== `Bearer ${AUDITOR_KEY}`)
      return response.writeHead(401).end();
    if (this.overrides[route]) return this.overrides[route](response, query);
    const body = this.bodyOf(route, query);
    response.writeHead(body === undefined ? 404 : 200).end(body);
  });

  constructor(public records) {}

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}/casino`;
    return this;
  }

  close() {
    this.server.close().closeAllConnections();
  }

  checkpoint() {
    const [first, ...others] = this.forgers.map((forger) => forger.checkpoint(this.records));
    return first + others.map((note) => note.split('\n\n')[1]).join('');
  }

  bodyOf(route, { start, limit, oldSize, newSize, from = null, to = null }) {
    const { records } = this;
    if (route === 'checkpoint') return this.checkpoint();
    if (route === 'entries') {
      const entries = records.map((record, index) => ({ index, record }));
      return JSON.stringify({ data: entries.slice(start).slice(0, Math.min(limit, this.pageSize)) });
    }
    if (route === 'proofs/consistency') {
      const proof = consistencyOf(Number(oldSize), records.slice(0, newSize).map(leafOf));
      return JSON.stringify({ hashes: proof.map((hash) => hash.toString('base64')) });
    }
    if (route !== 'export') return undefined;
    // A period comes without the earlier records that it needs, as from a house that would rather not help.
    const before = (time) => records.filter(({ loggedAt }) => loggedAt < time).length;
    const range = {
      start: from ? Math.max(before(from) - 1, 0) : 0,
      end: to ? Math.min(before(to) + 1, records.length) : records.length,
    };
    return textOf(this.forgers[0].export(records, { from, to, ...range }));
  }
}
