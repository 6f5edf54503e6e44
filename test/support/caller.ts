import supertest from 'supertest';
import { checkResponse } from './contract.js';

/** Makes requests with one credential, and checks every response against openapi.json. */
export class Caller {
  constructor(
    private readonly urlOf: () => string,
    readonly secret?: string,
    private readonly check = checkResponse,
  ) {}

  /** `body` is sent as JSON, unless it is text or bytes already. */
  async send(method, path, body?, headers = {}) {
    const request = supertest(this.urlOf())[method](path).buffer(true);
    if (this.secret) request.set('authorization', `Bearer ${this.secret}`);
    if (body !== undefined) {
      const isRaw = typeof body === 'string' || Buffer.isBuffer(body);
      request
        .type('json')
        .serialize((raw) => raw)
        .send(isRaw ? body : JSON.stringify(body));
    }
    const response = await request.set(headers);
    this.check(method, path, response);
    return response;
  }

  get = (path, headers?) => this.send('get', path, undefined, headers);
  post = (path, body?, key?) =>
    this.send('post', path, body, key === undefined ? {} : { 'idempotency-key': key });
  patch = (path, body) => this.send('patch', path, body);
  delete = (path) => this.send('delete', path);

  // These expect success, and return the body.
  read = async (path) => bodyOf(await this.get(path));
  do = async (path, body?, key?) => bodyOf(await this.post(path, body, key));
  change = async (path, body) => bodyOf(await this.patch(path, body));

  /** Every page of a list. */
  async list(path, limit = 1000) {
    const items = [];
    const url = `${path}${path.includes('?') ? '&' : '?'}limit=${limit}`;
    for (let page = await this.read(url); ; page = await this.read(`${url}&cursor=${page.nextCursor}`)) {
      items.push(...page.data);
      if (!page.nextCursor) return items;
    }
  }

  /** The same credential at another instance. */
  at(instance) {
    return new Caller(() => instance.url, this.secret, instance.checkResponse);
  }
}

function bodyOf({ status, body, text }) {
  if (status >= 300) throw new Error(`Expected success, but got ${status} ${text}`);
  return body;
}

/** `201`, or `422 insufficient-funds`. */
export const verdictOf = ({ status, body }) => (status < 400 ? `${status}` : `${status} ${body.code}`);

export function countVerdicts(responses) {
  const counts = {};
  for (const verdict of responses.map(verdictOf)) counts[verdict] = (counts[verdict] ?? 0) + 1;
  return counts;
}
