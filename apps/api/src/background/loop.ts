import type { Logger } from '../observability/logger.js';

const PAUSE_AFTER_FAILURE_MS = 500;

/** Background work that repeats until stopped. A fault is logged once, when it begins. */
export class Loop {
  private running: Promise<void> | null = null;
  private isStopped = false;
  private isAwaited = false;
  private endPause: (() => void) | null = null;

  /** `step` answers true when more work is waiting, which skips the pause. */
  constructor(
    private readonly name: string,
    private readonly pauseMs: number,
    private readonly logger: Logger,
    private readonly step: () => unknown,
  ) {}

  start(): void {
    this.running ??= this.run();
  }

  /** Cuts the present or the next pause short. */
  wake(): void {
    this.isAwaited = true;
    this.endPause?.();
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    this.wake();
    await this.running;
  }

  private async run(): Promise<void> {
    let isFailing = false;
    while (!this.isStopped) {
      this.isAwaited = false;
      try {
        const hasMore = (await this.step()) === true;
        if (isFailing) this.logger.info(`${this.name} works again`);
        isFailing = false;
        if (!hasMore) await this.pause(this.pauseMs);
      } catch (error) {
        if (!isFailing) this.logger.error(`${this.name} failed, and keeps trying`, error);
        isFailing = true;
        await this.pause(Math.max(this.pauseMs, PAUSE_AFTER_FAILURE_MS));
      }
    }
  }

  private async pause(durationMs: number): Promise<void> {
    if (this.isAwaited) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, durationMs);
      this.endPause = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
