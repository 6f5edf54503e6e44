import { eventually } from '../../harness/processes.js';
import {
  Acknowledgements,
  type BetResponse,
  type PlayResponse,
  type RoundResponse,
} from '../model/acknowledgements.js';
import type { Shoe } from '../model/claims.js';
import { KnownKeys } from '../model/known-keys.js';
import type { Findings } from '../support/findings.js';
import type { Client } from './client.js';

const bets = [{ type: 'player', amount: 200 }];
const SOLO_TABLES = ['solo', 'solo-punto'];
const WALLETS = ['internal', 'operator'];
const HANDS_IN_A_TURN = 3;

interface SoloSeat {
  tableId: string;
  accountId: string;
  shoeId: string;
}

/**
 * Makes the same moves before and after a restore, as a bettor would who remembers the cards. `prepare` makes what
 * the backup must hold, so that no later request names a row that the restore has lost.
 */
export class Replayer {
  private readonly keys: KnownKeys;
  private readonly answers: Acknowledgements;
  private readonly seats: SoloSeat[] = [];
  private openRound!: RoundResponse;
  private betId = '';

  constructor(
    private readonly name: string,
    private readonly client: Client,
    private readonly findings: Findings,
  ) {
    this.keys = new KnownKeys(findings);
    this.answers = new Acknowledgements(findings);
  }

  /** Leaves live solo shoes, an open round with a bet, and a dealer table and a timed table between rounds. */
  async prepare(): Promise<void> {
    const { client, name } = this;
    for (const wallet of WALLETS) {
      const accountId = `${name}-${wallet}`;
      await client.mustSucceed('POST', '/accounts', { id: accountId, currency: 'EUR', wallet });
      if (wallet === 'internal')
        await client.mustSucceed('POST', `/accounts/${accountId}/transfers`, {
          kind: 'deposit',
          amount: 100_000,
        });
      for (const tableId of SOLO_TABLES)
        this.seats.push({ tableId, accountId, shoeId: await this.startShoe({ tableId, accountId }) });
    }
    const table = { game: 'mini-baccarat', currency: 'EUR' };
    for (const id of [`${name}-open`, `${name}-between`])
      await client.mustSucceed('POST', '/tables', { ...table, id, mode: 'dealer' });
    const rules = { bettingSeconds: 2, pauseSeconds: 0 };
    await client.mustSucceed('POST', '/tables', { ...table, id: `${name}-timed`, mode: 'timed', rules });

    this.openRound = await client.mustSucceed('POST', `/tables/${name}-open/rounds`, {});
    this.betId = (await this.bet(this.openRound)) ?? '';
    await Promise.all([this.playDealerRound(), this.playTimedRound()]);
  }

  /** Plays a few hands from each shoe that `prepare` started, or from a new one if that shoe is finished. */
  async playSolo(): Promise<void> {
    await Promise.all(this.seats.map((seat) => this.playHands(seat)));
  }

  /** Plays at every table, and then has one solo shoe's seed published. */
  async playEverywhere(): Promise<void> {
    await Promise.all([
      this.playSolo(),
      this.finishOpenRound(),
      this.playDealerRound(),
      this.playTimedRound(),
    ]);
    for (const { shoeId } of this.seats.slice(0, 1)) {
      await this.client.post(`/shoes/${shoeId}/finish`);
      this.keys.seedShown(shoeId);
    }
  }

  private async startShoe({ tableId, accountId }: Omit<SoloSeat, 'shoeId'>): Promise<string> {
    return (await this.client.mustSucceed<Shoe>('POST', '/shoes', { tableId, accountId })).id;
  }

  private async playHands(seat: SoloSeat): Promise<void> {
    let { shoeId } = seat;
    for (let hands = 0; hands < HANDS_IN_A_TURN;) {
      const played = await this.client.post<PlayResponse>(`/shoes/${shoeId}/rounds`, { bets });
      // The wallets refuse a stake now and then.
      if (played === 'limit-reached' || played === 'wallet-refused') continue;
      if (played === 'shoe-finished' && shoeId === seat.shoeId) shoeId = await this.startShoe(seat);
      else if (typeof played === 'string')
        throw new Error(`A hand from shoe ${shoeId} was refused: ${played}`);
      else {
        this.keys.accepted('bet', played.round);
        this.see(played.round);
        hands++;
      }
    }
  }

  /** Once this round's key is known, its bettor tries to add a bet and to take one back. */
  private async finishOpenRound(): Promise<void> {
    const { client, keys, openRound } = this;
    await this.bet(openRound);
    if (keys.isKnown(openRound) && typeof (await client.post(`/bets/${this.betId}/cancel`)) !== 'string')
      keys.accepted('cancel', openRound);
    this.see(await client.mustSucceed('POST', `/rounds/${openRound.id}/deal`, {}));
  }

  private async playDealerRound(): Promise<void> {
    const { client, name } = this;
    const round = await client.mustSucceed<RoundResponse>('POST', `/tables/${name}-between/rounds`, {});
    if (!(await this.bet(round))) this.findings.add('A new round took no bet', `round ${round.id}`);
    this.see(await client.mustSucceed('POST', `/rounds/${round.id}/deal`, {}));
  }

  /** Opens the timed table until it has taken a bet, and pauses it again. */
  private async playTimedRound(): Promise<void> {
    const { client } = this;
    const tableId = `${this.name}-timed`;
    const latestRound = async (): Promise<RoundResponse | undefined> =>
      (await client.read<{ data: RoundResponse[] }>(`/rounds?tableId=${tableId}&limit=1`)).data[0];
    await client.mustSucceed('PATCH', `/tables/${tableId}`, { status: 'open' });
    await eventually(async () => {
      const round = await latestRound();
      return round?.status === 'open' && (await this.bet(round)) !== undefined;
    });
    await client.mustSucceed('PATCH', `/tables/${tableId}`, { status: 'paused' });
    this.see(await eventually(async () => latestRound().then((round) => (round?.proof ? round : null))));
  }

  /** Returns the bet's id, or undefined if it was refused. */
  private async bet(round: RoundResponse): Promise<string | undefined> {
    const body = { accountId: `${this.name}-internal`, bets };
    const placed = await this.client.post<{ bets: BetResponse[] }>(`/rounds/${round.id}/bets`, body);
    if (typeof placed === 'string') return undefined;
    this.keys.accepted('bet', round);
    return placed.bets[0]?.id;
  }

  /** A round that is dealt again after a restore must have the same result, and no other round may have its key. */
  private see(round: RoundResponse): void {
    this.answers.round(round);
    this.keys.keyShown(round);
  }
}
