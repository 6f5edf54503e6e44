import type {
  BeforeApplicationShutdown,
  OnApplicationBootstrap,
  OnApplicationShutdown,
  OnModuleDestroy,
} from '@nestjs/common';
import { Logger } from '../observability/logger.js';

const PAUSE_AFTER_FAILURE_MS = 500;

type StopPhase = 'first' | 'second' | 'last';

export interface LoopOptions {
  /** It completes "… failed, and keeps trying" in the log. */
  name: string;
  pauseMs: number;
  /** Returns true when more work is waiting, which skips the pause. */
  step: () => unknown;
  /** Runs once the loop has stopped, to finish or hand over the work that is under way. */
  afterStop?: () => Promise<unknown>;
  /**
   * A shutdown stops the `first` loops, then the `second`, then answers the requests that are under way, and then stops
   * the `last`. A loop that carries on the work of others stops after them.
   */
  stops?: StopPhase;
}

/** Background work that repeats until it is stopped. A failure is logged once, when it begins. */
export class Loop {
  private running: Promise<void> | null = null;
  private isStopped = false;
  private wasWoken = false;
  private endPause: (() => void) | null = null;

  constructor(
    readonly options: LoopOptions,
    private readonly logger: Logger,
  ) {}

  start(): void {
    this.running ??= this.run();
  }

  /** Cuts the present or the next pause short. */
  wake(): void {
    this.wasWoken = true;
    this.endPause?.();
  }

  async stop(): Promise<void> {
    if (!this.running) return;
    this.isStopped = true;
    this.wake();
    await this.running;
    await this.options.afterStop?.();
  }

  private async run(): Promise<void> {
    const { name, pauseMs, step } = this.options;
    let isFailing = false;
    while (!this.isStopped) {
      this.wasWoken = false;
      try {
        const hasMore = (await step()) === true;
        if (isFailing) this.logger.info(`${name} works again`);
        isFailing = false;
        if (!hasMore) await this.pause(pauseMs);
      } catch (error) {
        if (!isFailing) this.logger.error(`${name} failed, and keeps trying`, error);
        isFailing = true;
        await this.pause(Math.max(pauseMs, PAUSE_AFTER_FAILURE_MS));
      }
    }
  }

  private async pause(durationMs: number): Promise<void> {
    if (this.wasWoken) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, durationMs);
      this.endPause = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

/** Starts and stops every background loop of the service. Providers add theirs in their constructors. */
export class Loops
  implements OnApplicationBootstrap, OnModuleDestroy, BeforeApplicationShutdown, OnApplicationShutdown
{
  private readonly loops: Loop[] = [];

  constructor(private readonly logger: Logger) {}

  add(options: LoopOptions): Loop {
    const loop = new Loop(options, this.logger);
    this.loops.push(loop);
    return loop;
  }

  onApplicationBootstrap(): void {
    for (const loop of this.loops) loop.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.stop('first');
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.stop('second');
  }

  onApplicationShutdown(): Promise<void> {
    return this.stop('last');
  }

  private async stop(phase: StopPhase): Promise<void> {
    const loops = this.loops.filter(({ options: { stops = 'first' } }) => stops === phase);
    await Promise.all(loops.map((loop) => loop.stop()));
  }
}
