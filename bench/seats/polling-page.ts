import type { Round, Table } from '#client';
import { backoffMs, pause } from '../../libs/client/src/timers.js';
import { readStream } from './event-stream.js';
import { Bettor } from './game.js';

// These are the intervals and time limits of release 0.2.0's page.
const POLL_MS = 3000;
const TABLES_POLL_MS = 30_000;
const RETRY_MS = 500;
const READ_TIMEOUT_MS = 3500;
const STREAM_TIMEOUT_MS = 25_000;

type Get = <Body>(path: string) => Promise<Body>;

/** A bettor who sends the requests that release 0.2.0's table page sends in Chromium at a shared table. */
export class PollingPage extends Bettor {
  private readonly readOnce = new Set<string>();
  private readonly refreshView = this.poll(POLL_MS, (get) => this.readView(get));
  private readonly refreshAccount = this.poll(POLL_MS, (get) => get(`/accounts/${this.account.id}`));
  private readonly refreshTables = this.poll(TABLES_POLL_MS, (get) => get('/tables?limit=100'));

  async sitDown(): Promise<void> {
    await Promise.all([this.refreshAccount(), this.refreshTables(), this.refreshView()]);
    void this.follow();
  }

  protected override afterBet(): void {
    this.markStale();
  }

  private markStale(): void {
    void this.refreshView().then(this.refreshAccount);
  }

  private async follow(): Promise<void> {
    const { game, signal } = this;
    while (!signal.aborted) {
      await readStream(`${game.url}/v1/tables/${this.tableId}/events`, {
        token: this.account.token,
        connectTimeoutMs: STREAM_TIMEOUT_MS,
        idleTimeoutMs: STREAM_TIMEOUT_MS,
        onEvent: () => this.markStale(),
        signal,
      });
      game.droppedStreams++;
      await pause(backoffMs(0), signal);
    }
  }

  private async readView(get: Get): Promise<void> {
    const { tableId, account } = this;
    const getOnce = async (path: string, version = ''): Promise<void> => {
      if (this.readOnce.has(path + version)) return;
      await get(path);
      this.readOnce.add(path + version);
    };
    const table = await get<Table>(`/tables/${tableId}`);
    const shared = await get<{ data: Round[] }>(`/rounds?tableId=${tableId}&limit=2`);
    const own = await get<{ data: Round[] }>(`/rounds?tableId=${tableId}&accountId=${account.id}&limit=5`);
    const open = shared.data.find(({ status }) => status === 'open');
    const last = shared.data.find(({ status }) => status !== 'open');
    const shoeId = open?.shoeId ?? table.currentShoeId;
    await Promise.all([
      shoeId && getOnce(`/shoes/${shoeId}/roads`, last?.id),
      open && get(`/rounds/${open.id}/totals`),
      shoeId && getOnce(`/shoes/${shoeId}`),
    ]);
    // The page draws nothing until all of these reads have ended.
    if (last) this.seeFinishedRound({ ...last, bets: own.data.find(({ id }) => id === last.id)?.bets });
    if (open) this.seeOpenRound(open);
  }

  /** Returns a function that reads now, and again after each interval. A newer read cancels the one under way. */
  private poll(intervalMs: number, read: (get: Get) => Promise<unknown>): () => Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    let latest = 0;
    const refresh = async (): Promise<void> => {
      clearTimeout(timer);
      const turn = ++latest;
      const isCancelled = (): boolean => turn !== latest || this.signal.aborted;
      const get: Get = async <Body>(path: string) => {
        if (isCancelled()) throw new Error('The read was cancelled.');
        const text = await this.game.pool.use(
          (connection) => connection.get(`/v1${path}`, this.account.token),
          READ_TIMEOUT_MS,
        );
        return JSON.parse(text) as Body;
      };
      const hasFailed = await read(get).then(
        () => false,
        () => true,
      );
      if (isCancelled()) return;
      if (hasFailed) this.game.failedReads++;
      timer = setTimeout(() => void refresh(), hasFailed ? RETRY_MS : intervalMs);
    };
    return refresh;
  }
}
