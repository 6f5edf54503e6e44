import { haveSameShoeSettings } from '#baccarat';
import type { BaccaratClient } from './client.js';
import { isRefused, OutcomeUnknown } from './errors.js';
import { randomId } from './random-id.js';
import { RoundChecker } from './round-checker.js';
import type { NewBet, Schemas } from './schemas.js';
import type { ShoePosition } from './shoe-position.js';
import type { Verification } from './verify-round.js';

/** A hand that is ready to send. It is plain JSON: store it first, and send it again after a crash. */
export interface PendingHand {
  idempotencyKey: string;
  clientSeed: string;
  bets: NewBet[];
  /** A hand that an earlier release stored lacks this. */
  tableId?: string;
  /** The shoe and the rules as they were seen before the client seed was made. */
  position: ShoePosition;
  rulesVersion: number;
  /** If this is set, the service plays the hand only under this version of the rules. */
  shownRulesVersion?: number;
}

export type CheckedHand = Schemas['PlayedRound'] & { verification: Verification };

interface Abortable {
  signal?: AbortSignal;
}

interface HandOptions extends Abortable {
  /**
   * The version of the rules that the bettor saw. Under any other, the service refuses the hand with `rules-changed`.
   */
  rulesVersion?: number;
}

/** Plays for one account at a solo table. It resumes or starts shoes, and verifies every hand. */
export class SoloSeat {
  private readonly checker: RoundChecker;
  private known: Pick<PendingHand, 'position' | 'rulesVersion'> | null = null;
  private unresolved: PendingHand | null = null;
  private queue: Promise<unknown> = Promise.resolve();

  /** `accountId` is always required, because an API key without it would list other accounts' shoes. */
  constructor(
    private readonly client: BaccaratClient,
    private readonly place: { tableId: string; accountId: string },
  ) {
    if (!place.accountId) throw new TypeError('A solo seat needs an accountId.');
    this.checker = new RoundChecker(client);
  }

  /** The hand whose outcome is unknown, if there is one. Pass it to `resend`. */
  get pending(): PendingHand | null {
    return this.unresolved;
  }

  /**
   * Plays and verifies one hand. Concurrent calls run in order, because each hand is checked against the one before.
   */
  play(bets: NewBet[], options: HandOptions = {}): Promise<CheckedHand> {
    const attempt = async (): Promise<CheckedHand> => this.send(await this.prepare(bets, options), options);
    const hand = this.queue.then(attempt).catch((error: unknown) => {
      if (isRefused(error, 'shoe-finished')) return attempt();
      throw error;
    });
    this.queue = hand.catch(() => undefined);
    return hand;
  }

  /** Builds a hand without sending it. No money is staked yet. */
  async prepare(bets: NewBet[], { signal, rulesVersion }: HandOptions = {}): Promise<PendingHand> {
    this.known ??= await this.fetchPosition(signal);
    const copies = bets.map(({ type, amount }) => ({ type, amount }));
    const shown = rulesVersion === undefined ? {} : { shownRulesVersion: rulesVersion };
    const hand = {
      tableId: this.place.tableId,
      bets: copies,
      idempotencyKey: randomId(),
      clientSeed: randomId(),
    };
    return { ...this.known, ...shown, ...hand };
  }

  send(pending: PendingHand, { signal }: Abortable = {}): Promise<CheckedHand> {
    return this.submit(pending, false, signal);
  }

  /** Sends a hand that may have been sent before. The service plays it at most once. */
  resend(pending: PendingHand, { signal }: Abortable = {}): Promise<CheckedHand> {
    return this.submit(pending, true, signal);
  }

  private async submit(pending: PendingHand, isRepeat: boolean, signal?: AbortSignal): Promise<CheckedHand> {
    const { position, idempotencyKey } = pending;
    if (this.unresolved?.idempotencyKey === idempotencyKey) this.unresolved = null;
    const played = await this.post(pending, isRepeat, signal).catch((error: unknown) => {
      if (error instanceof OutcomeUnknown) this.unresolved = pending;
      if (error instanceof OutcomeUnknown || isRefused(error, 'shoe-finished', 'rules-changed'))
        this.known = null;
      throw error;
    });

    const { round, nextShoe } = played;
    const { verification, next } = await this.checker.checkSolo(position, { ...played, sent: pending });
    const following = nextShoe ? this.checker.noteShoe(nextShoe) : round.lastInShoe ? null : next;
    this.known = following && { position: following, rulesVersion: round.rulesVersion };
    return { ...played, verification };
  }

  private post(
    pending: PendingHand,
    isRepeat: boolean,
    signal?: AbortSignal,
  ): Promise<Schemas['PlayedRound']> {
    const {
      tableId,
      position: { shoeId },
      idempotencyKey,
      bets,
      clientSeed,
      shownRulesVersion: rulesVersion,
    } = pending;
    const [body, options] = [
      { bets, clientSeed, rulesVersion },
      { idempotencyKey, isRepeat, signal },
    ];
    // A stored hand without a table went to its shoe's route, and only that route knows its repeat.
    if (tableId === undefined)
      return this.client.post('/v1/shoes/{id}/rounds', { path: { id: shoeId }, body, ...options });
    return this.client.post('/v1/rounds', {
      body: { tableId, accountId: this.place.accountId, shoeId, ...body },
      ...options,
    });
  }

  private async fetchPosition(signal?: AbortSignal): Promise<Pick<PendingHand, 'position' | 'rulesVersion'>> {
    const { client, checker } = this;
    const { tableId, accountId } = this.place;
    const table = await client.get('/v1/tables/{id}', { path: { id: tableId }, signal });
    checker.noteTable(table);
    const { rulesVersion } = table;

    const query = { tableId, accountId, status: 'active', limit: 1 } as const;
    const { data: active } = await client.get('/v1/shoes', { query, signal });
    const [shoe] = active;
    if (shoe && haveSameShoeSettings(shoe, table.rules)) {
      return { position: await checker.catchUp(checker.noteShoe(shoe), undefined, signal), rulesVersion };
    }
    const started = await client.post('/v1/shoes', { body: { tableId, accountId }, signal });
    return { position: checker.noteShoe(started), rulesVersion };
  }
}
