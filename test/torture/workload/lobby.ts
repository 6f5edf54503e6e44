import type { Session } from '../model/claims.js';
import type { Credential } from '../model/check-access.js';
import type { SimulatedBettor } from './casino.js';
import type { Actor, Workload } from './workload.js';

const ttlSeconds = 86_400;

/** Signs one bettor in with the key of its casino. All of the bettor's clients share the token. */
export class Lobby {
  private readonly casino: Actor;
  private latest?: Promise<Credential>;

  constructor(
    private readonly workload: Workload,
    private readonly bettor: SimulatedBettor,
  ) {
    this.casino = workload.actor(`lobby-${bettor.name}`, () => workload.keyOf(bettor.brandId));
  }

  /** Returns the current token. It signs in first if the last token was refused or its session was ended. */
  async token(): Promise<Credential> {
    const latest = (this.latest ??= this.signIn());
    const token = await latest;
    if (token.refusedAtMs === undefined && !token.signOut) return token;
    if (this.latest === latest) this.latest = undefined;
    return this.token();
  }

  /** Ends the session, if there is one, even if it has bets that are open or in flight. */
  async signOut(): Promise<void> {
    const token = await this.token();
    if (!token.sessionId || token.signOut) return;
    token.signOut = { askedAtMs: performance.now() };
    const ended = await this.casino.client.mustSucceed<Session>(
      'POST',
      `/sessions/${token.sessionId}/end`,
      {},
    );
    token.signOut.answeredAtMs = performance.now();
    this.workload.acknowledged.sessionEnd(ended);
  }

  private async signIn(): Promise<Credential> {
    const { workload, bettor } = this;
    const firstKey = workload.keyOf(bettor.brandId);
    const askedAtMs = performance.now();
    const { token: secret, id: sessionId } = await (bettor.usesSessions
      ? this.startSession()
      : this.askForToken());
    const token = {
      name: `token of ${bettor.name}`,
      secret,
      sessionId,
      keyNames: [...firstKey.keyNames, ...workload.keyOf(bettor.brandId).keyNames],
      issue: { askedAtMs, answeredAtMs: performance.now() },
    };
    workload.access.credentials.push(token);
    return token;
  }

  private askForToken(): Promise<{ token: string; id?: undefined }> {
    return this.casino.client.mustSucceed('POST', `/accounts/${this.bettor.id}/tokens`, { ttlSeconds });
  }

  private async startSession(): Promise<Session & { token: string }> {
    const { client, random } = this.casino;
    const { id: accountId, externalId, currency } = this.bettor;
    const lossLimit = random.chance(0.7) ? random.between(5000, 30_000) : null;
    const walletToken = client.newKey();
    const session = await client.mustSucceed<Session & { token: string }>('POST', '/sessions', {
      ...(externalId ? { externalId, currency } : { accountId }),
      lossLimit,
      walletToken,
      ttlSeconds,
    });
    this.workload.acknowledged.session({ accountId, lossLimit }, walletToken, session);
    return session;
  }
}
