import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { greatestWin, oddsOf, type Rules } from '#baccarat';
import { Logger } from '../observability/logger.js';
import { Loop } from '../background/loop.js';
import { Database } from '../database/database.js';

const PAUSE_MS = 500;

// A bet needs the deals under a win limit, or where stakes of eight digits could fill a round.
const RULES_SINCE = `
  SELECT DISTINCT ON (rules ->> 'decks', rules #>> '{bets,banker,variant}') rules
  FROM rule_version WHERE "createdAt" > now() - $1::interval AND rules::text ~ 'maxWin|\\d{8}'`;

/** Counting every deal holds the thread for a moment, once for each number of decks. No write should be open then. */
export function warmOdds(rules: Rules): void {
  oddsOf(rules);
  greatestWin(rules, {});
}

/** Counts the deals for rules that this instance did not make, before a bet needs them. */
@Injectable()
export class OddsWarmer implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;

  constructor(
    private readonly database: Database,
    logger: Logger,
  ) {
    this.loop = new Loop('Counting odds', PAUSE_MS, logger, () => this.warm('1 minute'));
  }

  async onApplicationBootstrap(): Promise<void> {
    await this.warm('1000 years');
    this.loop.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  private async warm(maxAge: string): Promise<void> {
    for (const { rules } of await this.database.query<{ rules: Rules }>(RULES_SINCE, [maxAge]))
      warmOdds(rules);
  }
}
