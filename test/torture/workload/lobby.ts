import type { Session } from '../model/facts.js';
import type { Credential } from '../model/judge-access.js';
import type { Bettor } from './casino.js';
import type { Actor, Floor } from './floor.js';

const ttlSeconds = 86_400;

/** Where one bettor signs in, with the key of its casino. All of the bettor's clients share the token. */
export class Lobby {
  private readonly casino: Actor;
  private latest?: Promise<Credential>;

  constructor(
    private readonly floor: Floor,
    private readonly bettor: Bettor,
  ) {
    this.casino = floor.actor(`lobby-${bettor.name}`, () => floor.keyOf(bettor.brandId));
  }

  /** Signs in first, if the last token was refused or given up. */
  async token(): Promise<Credential> {
    const latest = (this.latest ??= this.signIn());
    const token = await latest;
    if (token.refusedAtMs === undefined && !token.signOut) return token;
    if (this.latest === latest) this.latest = undefined;
    return this.token();
  }

  /** Ends the session, if there is one, whatever bets it has open or on their way. */
  async signOut(): Promise<void> {
    const token = await this.token();
    if (!token.sessionId || token.signOut) return;
    token.signOut = { askedAtMs: performance.now() };
    const ended = await this.casino.client.demand<Session>('POST', `/sessions/${token.sessionId}/end`, {});
    token.signOut.answeredAtMs = performance.now();
    this.floor.promises.sessionEnd(ended);
  }

  private async signIn(): Promise<Credential> {
    const { floor, bettor } = this;
    const firstKey = floor.keyOf(bettor.brandId);
    const askedAtMs = performance.now();
    const { token: secret, id: sessionId } = await (bettor.usesSessions
      ? this.startSession()
      : this.askForToken());
    const token = {
      name: `token of ${bettor.name}`,
      secret,
      sessionId,
      keyNames: [...firstKey.keyNames, ...floor.keyOf(bettor.brandId).keyNames],
      issue: { askedAtMs, answeredAtMs: performance.now() },
    };
    floor.access.credentials.push(token);
    return token;
  }

  private askForToken(): Promise<{ token: string; id?: undefined }> {
    return this.casino.client.demand('POST', `/accounts/${this.bettor.id}/tokens`, { ttlSeconds });
  }

  private async startSession(): Promise<Session & { token: string }> {
    const { client, random } = this.casino;
    const { id: accountId, externalId, currency } = this.bettor;
    const lossLimit = random.chance(0.7) ? random.between(5000, 30_000) : null;
    const walletToken = client.newKey();
    const session = await client.demand<Session & { token: string }>('POST', '/sessions', {
      ...(externalId ? { externalId, currency } : { accountId }),
      lossLimit,
      walletToken,
      ttlSeconds,
    });
    this.floor.promises.session({ accountId, lossLimit }, walletToken, session);
    return session;
  }
}
